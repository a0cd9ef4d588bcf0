#pragma once

#include <span>
#include <vector>

#include "analysis/regression.hpp"
#include "sandtable/analysis/rating_audit.hpp"
#include "sandtable/study/study.hpp"

namespace sandtable::detail {

/// Fits what each part of a build is worth on the first contests, and tests formulas on the second.
SystemAudit weigh_terms(const Study& study, System system, std::span<const Unit> builds,
                        std::span<const Contest> to_fit, std::span<const Contest> to_test);

}  // namespace sandtable::detail

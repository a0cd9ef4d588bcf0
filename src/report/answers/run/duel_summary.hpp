#pragma once

#include <span>

#include "sandtable/experiments/run.hpp"
#include "sandtable/report/summary.hpp"

namespace sandtable::detail {

/// For a study of one match-up, with its result in each system.
Summary duel_summary(const Study& study, const RunResult& run,
                     std::span<const FoughtMatchup> results);

}  // namespace sandtable::detail

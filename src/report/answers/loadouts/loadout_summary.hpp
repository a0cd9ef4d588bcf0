#pragma once

#include "sandtable/experiments/armies.hpp"
#include "sandtable/experiments/loadouts.hpp"
#include "sandtable/report/answer.hpp"

namespace sandtable::detail {

/// With `about_upgrades`, the summary leads with the next purchases.
Answer loadouts_answer(const Study& study, const LoadoutsResult& result, bool about_upgrades,
                       const std::optional<ArmiesResult>& armies);

}  // namespace sandtable::detail

#pragma once

#include "sandtable/experiments/armies.hpp"
#include "sandtable/report/answer.hpp"

namespace sandtable::detail {

/// Adds the best armies to the summary, and armies.csv to the files.
void add_armies(Answer& answer, const Study& study, const LoadoutsResult& loadouts,
                const ArmiesResult& result);

}  // namespace sandtable::detail

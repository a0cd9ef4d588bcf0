#pragma once

#include "sandtable/experiments/armies.hpp"
#include "sandtable/report/answer.hpp"

namespace sandtable::detail {

void add_armies(Summary& summary, const Study& study, const LoadoutsResult& loadouts,
                const ArmiesInSystem& of);

Table armies_table(const Study& study, const LoadoutsResult& loadouts, const ArmiesResult& result);

}  // namespace sandtable::detail

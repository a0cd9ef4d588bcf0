#pragma once

#include "sandtable/experiments/balance.hpp"
#include "sandtable/report/summary.hpp"

namespace sandtable::detail {

/// How the ancestries stand in 3d6, if they were judged in it.
void add_3d6_standings(Summary& summary, const Study& study, const BalanceResult& result);

}  // namespace sandtable::detail

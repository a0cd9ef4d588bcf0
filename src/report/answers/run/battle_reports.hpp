#pragma once

#include <span>

#include "sandtable/experiments/run.hpp"
#include "sandtable/report/summary.hpp"

// Each of the tables passes over results that are not of battles.
namespace sandtable::detail {

Table battle_units_table(const Study& study, std::span<const FoughtMatchup> results);
Table battle_casualties_table(const Study& study, std::span<const FoughtMatchup> results);
Table battle_stalemates_table(const Study& study, std::span<const FoughtMatchup> results);

/// What each kind of unit in one battle does and suffers.
void add_battle(Summary& summary, const Study& study, const FoughtMatchup& result);

}  // namespace sandtable::detail

#pragma once

#include "experiments/odds_finder.hpp"
#include "sandtable/study/study.hpp"

namespace sandtable::detail {

inline constexpr std::int64_t trials_for_a_guarantee = 2'000;

/// Best play in a battle: for each side, the plan that does best against the best reply found to
/// it. docs/methods-searches.md describes the search.
BySide<SidePlan> search_plans(const Study& study, System system, const Matchup& matchup,
                              OddsFinder& finder);

}  // namespace sandtable::detail

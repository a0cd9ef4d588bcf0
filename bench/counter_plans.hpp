#pragma once

#include <algorithm>
#include <random>

#include "experiments/plans/plan_battles.hpp"
#include "experiments/plans/plan_search.hpp"

namespace sandtable::bench {

/// The most by which one of 15 random plans a side beats a guarantee in the study's first battle,
/// on dice of another seed.
inline double worst_shortfall(Study study, System system, std::mt19937_64& random) {
  using namespace detail;
  const Matchup& matchup = study.matchups.front();
  OddsFinder finder({}, {}, Method::sample);
  const BySide<SidePlan> plans = search_plans(study, system, matchup, finder);
  ++study.seed;
  SearchBattles<PlanPair> fresh = plan_battles(study, system, matchup, finder);
  double worst = 0;
  for (const Side side : every<Side>()) {
    const PlanSpace counters(study, system, matchup, enemy_of(side));
    for (int tries = 0; tries < 15; ++tries) {
      const PlanPair pair = pair_of(side, plans[side].units, counters.random_plan(random));
      const auto shortfall_in = [&](std::int64_t trials, std::uint64_t occasion) {
        return plans[side].guarantee -
               seen_by(side, fresh.afresh({&pair, 1}, trials, occasion).front().score);
      };
      if (shortfall_in(100, 0) > 0.01) worst = std::max(worst, shortfall_in(4'000, 1));
    }
  }
  return worst;
}

}  // namespace sandtable::bench

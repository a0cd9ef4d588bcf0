#pragma once

#include "experiments/plans/plan_space.hpp"
#include "experiments/search_battles.hpp"

namespace sandtable::detail {

/// Side a's, and then side b's.
using PlanPair = std::pair<ArmyPlan, ArmyPlan>;

inline PlanPair pair_of(Side side, const ArmyPlan& own, const ArmyPlan& reply) {
  return side == Side::a ? PlanPair{own, reply} : PlanPair{reply, own};
}

/// One of the study's battles under pairs of plans, with no general.
SearchBattles<PlanPair> plan_battles(const Study& study, System system, const Matchup& matchup,
                                     OddsFinder& finder);

}  // namespace sandtable::detail

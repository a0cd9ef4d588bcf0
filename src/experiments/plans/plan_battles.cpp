#include "experiments/plans/plan_battles.hpp"

#include "experiments/jobs.hpp"

namespace sandtable::detail {

SearchBattles<PlanPair> plan_battles(const Study& study, System system, const Matchup& matchup,
                                     OddsFinder& finder) {
  return {finder, stream_of(study, system, matchup.name),
          [&study, system, &matchup](const PlanPair& pair, std::size_t) {
            BySide<Force> forces =
                forces_in(study, matchup, BySide<SidePlan>{{{{pair.first}, {pair.second}}}});
            for (Force& force : forces.values) force.has_general = false;
            return battle_of(study, system, matchup, forces);
          }};
}

}  // namespace sandtable::detail

#include "experiments/plans/probe.hpp"

#include <algorithm>
#include <cmath>

#include "base/contains.hpp"
#include "battle/choices.hpp"
#include "experiments/plans/plan_battles.hpp"
#include "rules/systems.hpp"

namespace sandtable::detail {
namespace {

constexpr double least_worth_telling = 0.02;

struct Variants {
  std::vector<Probe::Change> changes;
  std::vector<PlanPair> plans;
};

Variants variants_for(Side side, const Study& study, System system, const BySide<ArmyPlan>& usual) {
  std::vector<Probe::Change> changes;
  for (const Stance stance : every<Stance>()) changes.push_back({stance});
  for (const Doctrine doctrine : every<Doctrine>()) changes.push_back({std::nullopt, doctrine});

  Variants variants;
  for (const Probe::Change& change : changes) {
    ArmyPlan plan = usual[side];
    for (UnitPlan& orders : plan) {
      const UnitType type = study.units[orders.unit].build.type;
      if (facts_of(system).has_tiles && contains(stances_for(type, system), change.stance))
        orders.stance = change.stance;
      if (contains(doctrines_for(type, system), change.doctrine))
        orders.doctrine = change.doctrine.value_or(orders.doctrine);
    }
    if (plan == usual[side]) continue;
    variants.changes.push_back(change);
    variants.plans.push_back(pair_of(side, plan, usual[enemy_of(side)]));
  }
  return variants;
}

}  // namespace

Probe probe_tactics(const Study& study, const Bout& bout, const Odds& odds, OddsFinder& finder) {
  const Matchup& matchup = study.matchups[bout.matchup];
  const std::int64_t first_look = std::clamp<std::int64_t>(odds.trials / 250, 12, 500);
  Probe probe{bout.matchup, {}, 5 * first_look};
  SearchBattles<PlanPair> battles = plan_battles(study, bout.system, matchup, finder);
  BySide<ArmyPlan> usual;
  for (const Side side : every<Side>())
    usual[side] = PlanSpace(study, bout.system, matchup, side).usual();

  for (const Side side : every<Side>()) {
    const auto [changes, plans] = variants_for(side, study, bout.system, usual);
    if (changes.empty()) continue;
    const std::vector<Record> rough = battles.afresh(plans, first_look);
    const auto merit = [&](const Record& record) {
      return record.merit(side, weight_of_losses).value;
    };
    const auto best =
        static_cast<std::size_t>(std::ranges::max_element(rough, {}, merit) - rough.begin());

    // The best of several rough looks is partly luck, so it is measured again.
    Probe::Change change = changes[best];
    change.a_score = battles.afresh({&plans[best], 1}, probe.trials, 1).front().score;
    const double noise =
        z_95 * std::sqrt(score(odds) * (1 - score(odds)) / static_cast<double>(probe.trials));
    if (seen_by(side, change.a_score) - seen_by(side, score(odds)) >
        std::max(noise, least_worth_telling))
      probe.best[side] = change;
  }
  return probe;
}

}  // namespace sandtable::detail

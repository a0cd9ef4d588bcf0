#include "experiments/plans/probe.hpp"

#include <algorithm>
#include <cmath>

#include "base/contains.hpp"
#include "battle/choices.hpp"
#include "experiments/plans/rehearsals.hpp"

namespace sandtable::detail {
namespace {

constexpr double least_worth_telling = 0.02;

struct Variant {
  Probe::Change change;
  Rehearsals::Pair plans;
};

std::vector<Variant> variants_for(Side side, const Study& study, System system,
                                  const Rehearsals::Pair& usual) {
  std::vector<Probe::Change> changes;
  for (const Stance stance : every<Stance>()) changes.push_back({stance});
  for (const Doctrine doctrine : every<Doctrine>()) changes.push_back({std::nullopt, doctrine});

  std::vector<Variant> variants;
  for (const Probe::Change& change : changes) {
    Rehearsals::Pair plans = usual;
    for (UnitPlan& orders : plans[side]) {
      const UnitType type = study.units[orders.unit].build.type;
      if (system == System::d20 && contains(stances_for(type, system), change.stance))
        orders.stance = change.stance;
      if (contains(doctrines_for(type, system), change.doctrine))
        orders.doctrine = change.doctrine.value_or(orders.doctrine);
    }
    if (plans != usual) variants.push_back({change, std::move(plans)});
  }
  return variants;
}

}  // namespace

Probe probe_tactics(const Study& study, const Bout& bout, const Odds& odds, OddsFinder& finder) {
  const Matchup& matchup = study.matchups[bout.matchup];
  const std::int64_t first_look = std::clamp<std::int64_t>(odds.trials / 250, 12, 500);
  Probe probe{bout.matchup, {}, 5 * first_look};
  Rehearsals rehearsals(study, bout.system, matchup, finder);
  Rehearsals::Pair usual;
  for (const Side side : every<Side>())
    usual[side] = PlanSpace(study, bout.system, matchup, side).usual();

  for (const Side side : every<Side>()) {
    const std::vector<Variant> variants = variants_for(side, study, bout.system, usual);
    if (variants.empty()) continue;
    std::vector<Rehearsals::Pair> pairs;
    for (const Variant& variant : variants) pairs.push_back(variant.plans);
    const std::vector<Rehearsals::Result> rough = rehearsals.fight_afresh(pairs, first_look, 0);
    const auto best =
        static_cast<std::size_t>(std::ranges::max_element(rough, {},
                                                          [&](const Rehearsals::Result& result) {
                                                            return seen_by(side, result.merit);
                                                          }) -
                                 rough.begin());

    // The best of several rough looks is partly luck, so it is measured again.
    Probe::Change change = variants[best].change;
    change.a_score = rehearsals.fight_afresh({&pairs[best], 1}, probe.trials, 1).front().score;
    const double noise =
        z_95 * std::sqrt(score(odds) * (1 - score(odds)) / static_cast<double>(probe.trials));
    if (seen_by(side, change.a_score) - seen_by(side, score(odds)) >
        std::max(noise, least_worth_telling))
      probe.best[side] = change;
  }
  return probe;
}

}  // namespace sandtable::detail

#pragma once

#include "sandtable/engine/distribution.hpp"
#include "sandtable/rules/unit.hpp"
#include "study/contenders.hpp"

namespace sandtable::detail {

/// An amount of health or Unit Strength lost, in the other measures of a unit.
struct Loss {
  double amount;
  double share;
  double troops;
  double gold;
};

inline Loss loss_of(double amount, const Casualties& casualties, const Contender& unit) {
  const double full = casualties.full;
  return {amount, amount / full, amount * unit.troops / full,
          amount * static_cast<double>(unit.cost) / full};
}

/// A side's mean loss in the engagements that end so, which must have some weight. An army's troops
/// and gold are summed over its units.
inline Loss mean_loss_in(Outcome outcome, const Study& study, const Matchup& matchup,
                         const Distribution& result, Side side) {
  const auto mean_of = [&](const Casualties& casualties, const Contender& who) {
    return loss_of(casualties.lost_by_outcome[outcome] / result.outcomes[outcome], casualties, who);
  };
  Loss loss = mean_of(result.sides[side], contender(study, matchup, side));
  if (!result.battle) return loss;

  loss.troops = loss.gold = 0;
  auto member = study.armies[matchup.unit(side)].units.begin();
  for (const Casualties& unit : result.battle->armies[side].units) {
    const Loss part = mean_of(unit, as_contender(study.units[*member++]));
    loss.troops += part.troops;
    loss.gold += part.gold;
  }
  return loss;
}

}  // namespace sandtable::detail

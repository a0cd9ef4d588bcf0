#pragma once

#include "rules/us3d6/duel.hpp"

namespace sandtable::detail::line {

/// How one unit comes at another.
struct Approach {
  us3d6::Phase phase = us3d6::Phase::melee;
  Angle angle = Angle::front;
  bool is_new = false;  ///< This is its first round against that one.
};

/// The unit is its side a. A flanker keeps its angle after the first round, and loses only its
/// charge.
inline us3d6::Round round_between(const Us3d6Rules& rules, const us3d6::UnitStats& unit,
                                  const us3d6::UnitStats& target, Approach approach,
                                  const BySide<EffectList>& counted,
                                  BySide<Modifiers>* itemised = nullptr) {
  using us3d6::Phase;
  auto [phase, angle, is_new] = approach;
  BySide<us3d6::Combatant> pair = combatants(rules, unit, target, angle);
  if (phase == Phase::melee && (is_new || angle != Angle::front)) phase = Phase::first_melee;
  if (!is_new) pair[Side::a].charge_bonus = 0;
  if (phase == Phase::volley)
    pair[Side::b].shoots = false;  // Its own volley is another comparison.
  return round_in(pair, {rules.winning_target_loses, rules.missile_halving}, phase, counted,
                  itemised);
}

}  // namespace sandtable::detail::line

#pragma once

#include <vector>

#include "battle/ending.hpp"
#include "battle/force.hpp"

// The orders that make a difference to a unit, for best play and the general to choose among.
namespace sandtable::detail {

/// In the order in which best play prefers them. A stance that plays as an earlier one is left out.
std::vector<Stance> stances_for(UnitType type, System system);

/// Its own, if the study gives it one.
inline std::vector<Stance> stances_open_to(const Unit& unit, System system) {
  if (unit.build.stance) return {*unit.build.stance};
  return stances_for(unit.build.type, system);
}

std::vector<Doctrine> doctrines_for(UnitType type, System system);

/// How much the shares lost count beside the result, so that a search can tell a near defeat from a
/// rout.
inline constexpr double weight_of_losses = 0.2;

/// What a side makes of an ending, from 0 to 1 and a little beyond.
double merit_for(Side side, const BattleEnding& ending);

}  // namespace sandtable::detail

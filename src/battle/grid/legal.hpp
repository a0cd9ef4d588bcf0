#pragma once

#include <string_view>
#include <vector>

#include "battle/grid/paths.hpp"

// What the rules allow.
namespace sandtable::detail::grid {

/// The rule that the action would break. Empty if it is legal.
std::string_view foul_in(const Action& action, const Board& board, Paths& paths);

/// Every action in which `foul_in` finds no fault, and none twice. Empty once the battle is over.
std::vector<Action> legal_actions(const Board& board, Paths& paths);

/// Those of one unit, but for the ones that differ only in their facing.
std::vector<Action> legal_actions_of(const UnitState& unit, const Board& board, Paths& paths);

/// Whether the referee could carry out an illegal action all the same, once its unit is given a
/// whole turn.
bool can_be_overruled(const Action& action, const Board& board);

/// What a unit may spend on a move that comes with that deed.
int movement_left(Deed deed, const UnitState& unit, const Board& board);

/// Whether the action's deed is a shot, at a unit or at a thing.
bool is_shot(const Action& action, const Board& board);

/// A bit for each direction from a shattering unit in which an enemy may pursue it.
unsigned who_may_pursue(const UnitState& unit, const Board& board);

/// Of the units in those directions from it, the first. It may be null.
const UnitState* first_of(unsigned pursuers, const UnitState& unit, const Board& board);

}  // namespace sandtable::detail::grid

#pragma once

#include "battle/grid/board.hpp"
#include "game/choice.hpp"

// Between a d20 action as the referee takes it, and as players say it.
namespace sandtable::detail {

Choice choice_of(const grid::Action& action, const grid::Board& board);

/// The choice must have a unit. A target that is not on the field gives the unit's own tile.
grid::Action action_of(const Choice& choice, const grid::Board& board);

}  // namespace sandtable::detail

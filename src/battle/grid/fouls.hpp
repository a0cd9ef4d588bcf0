#pragma once

#include <string_view>

#include "battle/grid/actions.hpp"
#include "battle/grid/board.hpp"

namespace sandtable::detail::grid {

/// The rule that the action would break, for the unit whose turn it is. Empty if it is legal.
std::string_view foul_in(const UnitAction& action, const Board& board);

/// Whether so much movement takes the unit that far.
bool is_within(int movement, const Walk& walk, const UnitState& unit, const Board& board);

}  // namespace sandtable::detail::grid

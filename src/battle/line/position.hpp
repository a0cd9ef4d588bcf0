#pragma once

#include "battle/line/setup.hpp"

// Between a battle's state and the position that a study gives.
namespace sandtable::detail::line {

/// A unit that is broken has as good as left.
Fate fate_in(const UnitPosition& position);

/// Gives `state`, which has its units, the position's round and engagements.
void take_up(const BattlePosition& position, const Setup& setup, LineState& state);

BattlePosition position_after(const LineState& state, const Setup& setup);

}  // namespace sandtable::detail::line

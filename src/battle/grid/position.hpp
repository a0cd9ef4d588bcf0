#pragma once

#include <span>

#include "battle/grid/setup.hpp"
#include "battle/grid/state.hpp"

// Between a battle's state and the position that a study gives.
namespace sandtable::detail::grid {

/// Makes `state` that in which the setup's battle begins. `a_health` may be empty.
void set_out(const Setup& setup, const Opening& opening, std::span<const int> a_health,
             BattleState& state);

/// Of a battle that is not over, between any two actions or turns.
BattlePosition position_of(const BattleState& state, const Setup& setup);

}  // namespace sandtable::detail::grid

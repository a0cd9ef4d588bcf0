#pragma once

#include <cstdint>

#include "battle/grid/board.hpp"

namespace sandtable::detail::grid {

/// From the best for the shooter to the worst.
enum class Sight : std::uint8_t { clear, over_wall, blocked };

/// Whether anything on the field could ever be in the way of its shots.
inline bool needs_sight(const UnitState& shooter, const Board& board) {
  const Setup& setup = board.setup();
  return setup.has_screens &&
         !(setup.rules.artillery_lobs && board.kind(shooter).is(UnitType::artillery));
}

/// Along the straight line between the centres of two tiles. It is `over_wall` if the target is
/// the defender's, and mans a wall that the line crosses.
Sight trace_sight(const UnitState& shooter, Tile from, Tile target, const Board& board);

inline Sight sight_of(const UnitState& shooter, Tile from, Tile target, const Board& board) {
  return needs_sight(shooter, board) ? trace_sight(shooter, from, target, board) : Sight::clear;
}

inline bool sees(const UnitState& shooter, Tile from, Tile target, const Board& board) {
  return sight_of(shooter, from, target, board) != Sight::blocked;
}

}  // namespace sandtable::detail::grid

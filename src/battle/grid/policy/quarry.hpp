#pragma once

#include <algorithm>
#include <cstdint>

#include "battle/grid/distance_field.hpp"

namespace sandtable::detail::grid {

/// What a unit is making for, and what it costs to be far from it.
struct Quarry {
  Tile tile;
  int need = 0;    ///< The movement that brings it within reach.
  int haste = 0;   ///< What each tile costs it while it could not strike next turn, in 16ths.
  int stride = 0;  ///< How far it can go in a turn, and still strike.
  int tiles_off = 0;
  const DistanceField* way = nullptr;  ///< Null if it is straight.
  int length_of_way = 0;

  /// Off its way, the distance has to do for the length of the way.
  [[nodiscard]] int need_from(Tile other) const {
    const int nearer = tiles_off - distance(other, tile);
    if (way == nullptr) return need - nearer;
    const int shorter = length_of_way - (*way)[other];
    return need - (shorter > 0 ? shorter : std::min(nearer, 0));
  }

  /// Once it could strike in its next turn, to be nearer is only a little better.
  [[nodiscard]] int delay_at(int tiles) const {
    constexpr std::int64_t most = 1 << 27;
    if (tiles <= stride) return haste > 0 ? 2 * std::max(0, tiles) : 0;
    return static_cast<int>(std::min(std::int64_t{tiles - stride} * haste >> 4, most)) +
           (haste > 0 ? 2 * stride : 0);
  }
  [[nodiscard]] int delay_from(Tile other) const { return delay_at(need_from(other)); }
};

}  // namespace sandtable::detail::grid

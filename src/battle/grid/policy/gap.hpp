#pragma once

#include <algorithm>

#include "battle/grid/distance_field.hpp"
#include "battle/grid/setup.hpp"

namespace sandtable::detail::grid {

inline constexpr int short_way_round = 6;

/// Whether a tile is in a passage with no short way round. That is one tile wide, or two if it
/// leads from one side's edge toward the other's. `scratch` is overwritten.
template <class IsFree>
bool lies_in_gap(Tile tile, const Setup& setup, IsFree is_free, DistanceField& scratch) {
  const auto is_passage = [&](Direction across) {
    const Tile beside = step(tile, across);
    const Tile front = step(tile, turned(across, 1));
    const Tile back = step(tile, turned(across, 3));
    const bool leads_forward =
        across != setup.field.a_edge && across != opposite(setup.field.a_edge);
    if (is_free(step(tile, opposite(across))) || !is_free(front) || !is_free(back) ||
        (is_free(beside) && (!leads_forward || is_free(step(beside, across)))))
      return false;
    scratch.restart(setup.ground);
    scratch.reach(front, 0);
    scratch.spread(
        every<Direction>(),
        [&](Tile /*from*/, Tile to) {
          return is_free(to) && to != tile && to != beside ? 1 : DistanceField::barred;
        },
        [] { return short_way_round; });
    return scratch[back] > short_way_round;
  };
  return is_free(tile) && std::ranges::any_of(every<Direction>(), is_passage);
}

}  // namespace sandtable::detail::grid

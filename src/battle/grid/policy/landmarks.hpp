#pragma once

#include <algorithm>
#include <cstdint>

#include "battle/grid/policy/gap.hpp"

namespace sandtable::detail::grid {

/// The few tiles of a map that may be worth going to: those that are not open, or might be a gap.
class Landmarks {
 public:
  explicit Landmarks(const Board& board) : board_(board) {}

  /// Calls `visit` with each that is within `radius` of the unit, in the order in which its side
  /// breaks ties.
  template <class Visit>
  void for_each_near(const UnitState& unit, int radius, Visit visit) {
    const Direction ahead = board_.ways(unit.side)[0];
    const Direction aside = board_.ways(unit.side)[1];
    if (to_next_[aside].size() == 0) measure(aside);
    const TileMap<std::uint8_t>& to_next = to_next_[aside];
    for (int far = radius; far >= -radius; --far) {
      const Tile middle = step(unit.tile, ahead, far);
      if (!to_next.contains(middle)) continue;
      const int rest = radius - std::abs(far);
      const int last = std::min(rest, tiles_to_edge(middle, aside));
      for (int wide = -std::min(rest, tiles_to_edge(middle, opposite(aside))); wide <= last;
           ++wide) {
        wide += to_next[step(middle, aside, wide)];
        if (wide <= last) visit(step(middle, aside, wide));
      }
    }
  }

 private:
  [[nodiscard]] int tiles_to_edge(Tile tile, Direction way) const {
    const Ground& ground = board_.setup().ground;
    return std::max(progress(tile, {}, way),
                    progress(tile, {ground.width() - 1, ground.depth() - 1}, way));
  }

  void measure(Direction way) {
    constexpr int furthest = 32;
    const Ground& ground = board_.setup().ground;
    TileMap<std::uint8_t>& to_next = to_next_[way] = {ground.width(), ground.depth(), furthest};
    ground.for_each_tile([&](Tile tile) {
      if (ground[tile].sort == Terrain::Sort::impassable ||
          (ground[tile].number == 0 && !may_lie_in_gap(tile, ground)))
        return;
      for (std::uint8_t tiles = 0; ground.contains(tile) && tiles < to_next[tile];
           tile = step(tile, opposite(way)))
        to_next[tile] = tiles++;
    });
  }

  const Board& board_;
  ByEnum<Direction, TileMap<std::uint8_t>> to_next_;  // The tiles to the next one that way.
};

}  // namespace sandtable::detail::grid

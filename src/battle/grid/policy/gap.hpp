#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "battle/grid/board.hpp"
#include "battle/grid/distance_field.hpp"

namespace sandtable::detail::grid {

inline constexpr int short_way_round = 6;

/// Whether a tile could be in a passage, whichever structures are open.
inline bool may_lie_in_gap(Tile tile, const Ground& ground) {
  const auto is_closed = [&](Direction way, int tiles) {
    return !is_walkable(ground[step(tile, way, tiles)]);
  };
  return std::ranges::any_of(every<Direction>(), [&](Direction across) {
    return is_closed(across, -1) && (is_closed(across, 1) || is_closed(across, 2));
  });
}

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
    // Another breach is no way round, since it will be guarded too.
    scratch.spread(
        every<Direction>(),
        [&](Tile /*from*/, Tile to) {
          return is_walkable(setup.ground[to]) && to != tile && to != beside
                     ? 1
                     : DistanceField::barred;
        },
        [] { return short_way_round; });
    return scratch[back] > short_way_round;
  };
  return is_free(tile) && std::ranges::any_of(every<Direction>(), is_passage);
}

/// The gaps of a board's ground as it now is. Each tile is looked at once.
class Gaps {
 public:
  explicit Gaps(const Board& board) : board_(board) {
    const Setup& setup = board.setup();
    if (setup.has_obstacles) known_ = {setup.ground.width(), setup.ground.depth()};
  }

  bool contain(Tile tile) {
    if (!board_.setup().has_obstacles) return false;

    const std::uint64_t now = board_.ground_key() | 1U;
    if ((known_[tile] | 1U) != now) [[unlikely]]
      known_[tile] = now - (look_at(tile) ? 0 : 1);
    return known_[tile] == now;
  }

  /// The tiles of those that a side's units stand in. They are counted on to stay in the enemy's
  /// way, but for the one that may be given. The result holds until the next call for that side.
  std::span<const Tile> held_by(Side side, const UnitState* but = nullptr) {
    held_[side].clear();
    for (const UnitState* unit : board_.standing(side)) {
      if (unit != but && contain(unit->tile)) held_[side].push_back(unit->tile);
    }
    return held_[side];
  }

 private:
  [[gnu::noinline]] bool look_at(Tile tile) {
    const auto is_free = [&](Tile other) { return is_walkable(board_.terrain(other)); };
    return lies_in_gap(tile, board_.setup(), is_free, scratch_);
  }

  const Board& board_;
  TileMap<std::uint64_t> known_;  // The ground's key when it was looked at. It is odd for a gap.
  BySide<std::vector<Tile>> held_;
  DistanceField scratch_;
};

}  // namespace sandtable::detail::grid

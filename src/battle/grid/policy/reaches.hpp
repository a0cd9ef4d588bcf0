#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "battle/grid/policy/gap.hpp"
#include "battle/grid/policy/lanes.hpp"

namespace sandtable::detail::grid {

/// Where the ground lets a unit go in one turn, and where it lets it strike. Of other units it
/// knows only those that hold a gap, so it is the same for many turns and trials.
class Reach {
 public:
  struct Cell {
    std::uint8_t cost = 0;   ///< It takes at least this much movement to get there.
    std::uint8_t sides = 0;  ///< A bit for each direction from which it could strike that tile.
  };

  const Cell& operator[](Tile tile) const { return cells_[index(tile)]; }

  [[nodiscard]] Lanes sides_at(const TileLanes& tiles) const {
    const auto within = [&](Lanes line, int first) {
      return least_of(most_of(line - in_each(first), Lanes{}), in_each(width_ - 1));
    };
    const Lanes places = within(tiles.y, corner_.y) * in_each(width_) + within(tiles.x, corner_.x);
    Lanes sides{};
    for (int lane = 0; lane < lanes; ++lane)
      sides[lane] = cells_[static_cast<std::size_t>(places[lane])].sides;
    return sides;
  }

 private:
  friend class Reaches;

  /// The cells of the window's rim do for all tiles beyond it.
  [[nodiscard]] std::size_t index(Tile tile) const {
    const int x = std::clamp(tile.x - corner_.x, 0, width_ - 1);
    const int place = std::clamp(tile.y - corner_.y, 0, width_ - 1) * width_ + x;
    return static_cast<std::size_t>(place);
  }

  std::uint64_t key_ = 0;
  Tile corner_;
  int width_ = 0;
  std::vector<Cell> cells_;
};

/// It takes at least so much. `reach` is that of the unit on `from`, and may be null.
inline int cost_of_move(Tile from, Tile to, const Reach* reach) {
  const int tiles = distance(from, to);
  return reach != nullptr ? std::max<int>(tiles, (*reach)[to].cost) : tiles;
}

/// Keeps the reaches that have been asked for.
class Reaches {
 public:
  Reaches(const Board& board, Gaps& gaps) : board_(board), gaps_(gaps) {}

  /// `held` are the gaps that its enemies hold. Null if the ground has no say, or the unit is so
  /// fast that it has little. The result holds until the next call.
  const Reach* of(const UnitState& unit, std::span<const Tile> held);

 private:
  void work_out(const UnitState& unit, std::span<const Tile> held, int radius, Reach& reach);

  const Board& board_;
  Gaps& gaps_;
  std::vector<Reach> kept_;
  DistanceField field_;
};

}  // namespace sandtable::detail::grid

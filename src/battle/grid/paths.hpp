#pragma once

#include <array>
#include <cstdlib>
#include <span>

#include "battle/grid/board.hpp"
#include "battle/grid/distance_field.hpp"

namespace sandtable::detail::grid {

/// Where the rules let a unit go. It tries a straight way, and searches only if that fails.
class Paths {
 public:
  explicit Paths(const Board& board) : board_(board) {}

  /// Whether so much movement takes it to a tile of the field on which it may stop. The slowest
  /// unit can still leave difficult ground.
  bool reaches(const UnitState& unit, Tile tile, int movement) {
    const int tiles = distance(unit.tile, tile);
    return tiles <= movement && board_.can_stop(unit, tile) &&
           (tiles <= 1 || cost_to(unit, tile, movement) <= movement);
  }

  /// The movement that it takes, if that is `limit` or less. Otherwise it is more.
  int cost_to(const UnitState& unit, Tile tile, int limit);

  /// Every tile that `reaches` allows, its own first, among some that it does not. The result holds
  /// until the next call of any kind.
  std::span<const Tile> tiles_around(const UnitState& unit, int movement);

  /// Whether any way leads to its own edge.
  bool can_escape(const UnitState& unit);

  /// Steps toward `goal` over open ground, each a tile nearer, and calls `visit` with each tile.
  /// False if something is in the way before it has made `steps`.
  template <class Visit>
  [[nodiscard]] bool walk_straight(const UnitState& unit, Tile goal, int steps, Visit visit) const {
    const std::array<Direction, 4>& ways = board_.ways(unit.side);
    int far = progress(unit.tile, goal, ways[0]);
    int wide = progress(unit.tile, goal, ways[1]);
    const Direction ahead = ways[far >= 0 ? 0 : 3];
    const Direction aside = ways[wide >= 0 ? 1 : 2];
    far = std::abs(far);
    wide = std::abs(wide);
    Tile tile = unit.tile;
    const auto try_step = [&](Direction way, int& left) {
      if (left == 0 || !board_.can_pass(unit, step(tile, way))) return false;
      --left;
      tile = step(tile, way);
      return true;
    };
    for (; steps > 0; --steps) {
      if (board_.cost_to_leave(unit, tile) > 1) return false;
      const bool has_stepped = far >= wide ? try_step(ahead, far) || try_step(aside, wide)
                                           : try_step(aside, wide) || try_step(ahead, far);
      if (!has_stepped) return false;
      visit(tile);
    }
    return true;
  }

 private:
  const Board& board_;
  DistanceField field_;
};

}  // namespace sandtable::detail::grid

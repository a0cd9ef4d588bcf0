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
  /// False if something is in the way before it has made `steps`, which must not take it past the
  /// goal.
  template <class Visit>
  [[nodiscard]] bool walk_straight(const UnitState& unit, Tile goal, int steps, Visit visit) const {
    const std::array<Direction, 4>& ways = board_.ways(unit.side);
    int far = progress(unit.tile, goal, ways[0]);
    int wide = progress(unit.tile, goal, ways[1]);
    const Direction ahead = ways[far >= 0 ? 0 : 3];
    const Direction aside = ways[wide >= 0 ? 1 : 2];
    far = std::abs(far);
    wide = std::abs(wide);
    const Tile forth = step({}, ahead);
    const Tile across = step({}, aside);
    // It stays between two tiles of the field, so nothing stops a flier.
    const bool flies = board_.flies(unit);
    const bool is_slowed = !board_.setup().is_open && !flies && !unit.ignores_difficult &&
                           board_.setup().rules.difficult_cost > 1;
    Tile tile = unit.tile;
    for (; steps > 0; --steps) {
      if (is_slowed && board_.terrain(tile) == Terrain::difficult) return false;
      bool goes_ahead = far >= wide;
      const auto next = [&] {
        return Tile{tile.x + (goes_ahead ? forth.x : across.x),
                    tile.y + (goes_ahead ? forth.y : across.y)};
      };
      if (!board_.admits(next(), unit.side) && !flies) [[unlikely]] {
        goes_ahead = !goes_ahead;
        if ((goes_ahead ? far : wide) == 0 || !board_.admits(next(), unit.side)) return false;
      }
      tile = next();
      far -= goes_ahead ? 1 : 0;
      wide -= goes_ahead ? 0 : 1;
      visit(tile);
    }
    return true;
  }

 private:
  const Board& board_;
  DistanceField field_;
};

}  // namespace sandtable::detail::grid

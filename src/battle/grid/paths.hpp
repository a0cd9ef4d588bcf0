#pragma once

#include <array>
#include <cstdlib>
#include <optional>
#include <span>
#include <vector>

#include "battle/grid/board.hpp"
#include "battle/grid/distance_field.hpp"

namespace sandtable::detail::grid {

/// The steps that are left of a straight way, along each of a side's two axes.
struct Heading {
  struct Leg {
    Tile by;
    int steps;

    [[nodiscard]] Tile after(Tile tile) const { return {tile.x + by.x, tile.y + by.y}; }
  };

  Heading(Tile from, Tile to, const std::array<Direction, 4>& ways)
      : ahead(leg_of(progress(from, to, ways[0]), ways[0])),
        aside(leg_of(progress(from, to, ways[1]), ways[1])) {}

  /// The longer one is walked first.
  Leg& longer() { return ahead.steps >= aside.steps ? ahead : aside; }
  Leg& shorter() { return ahead.steps >= aside.steps ? aside : ahead; }

  Leg ahead, aside;

 private:
  static Leg leg_of(int tiles, Direction way) {
    return {step({}, way, tiles >= 0 ? 1 : -1), std::abs(tiles)};
  }
};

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

  /// The tiles of a cheapest way to one that it reaches with so much movement, but for its own.
  std::vector<Tile> way_to(const UnitState& unit, Tile tile, int movement);

  /// Every tile that `reaches` allows, its own first, among some that it does not. The result holds
  /// until the next call of any kind.
  std::span<const Tile> tiles_around(const UnitState& unit, int movement);

  /// The first tile that it can stop on and that passes the test, from the nearest on, within so
  /// much movement.
  template <class Test>
  std::optional<Tile> first_tile(const UnitState& unit, int movement, Test is_wanted) {
    std::optional<Tile> found = is_wanted(unit.tile) ? std::optional(unit.tile) : std::nullopt;
    field_.restart(board_.setup().ground);
    field_.reach(unit.tile, 0);
    field_.spread(
        board_.ways(unit.side),
        [&](Tile from, Tile to) {
          if (!may_step(unit, from, to)) return DistanceField::barred;
          if (!found && field_[to] == DistanceField::far && board_.can_stop(unit, to) &&
              is_wanted(to))
            found = to;
          return board_.cost_to_leave(unit, from);
        },
        [&] { return found ? 0 : movement; });
    return found;
  }

  /// Whether any way leads to its own edge.
  bool can_escape(const UnitState& unit);

  /// Steps toward `goal` over open ground, each a tile nearer, and calls `visit` with each tile.
  /// False if something is in the way before it has made `steps`, which must not take it past the
  /// goal.
  template <class Visit>
  [[nodiscard]] bool walk_straight(const UnitState& unit, Tile goal, int steps, Visit visit) const {
    Heading heading(unit.tile, goal, board_.ways(unit.side));
    Tile tile = unit.tile;
    for (; steps > 0; --steps) {
      if (!board_.setup().is_open && board_.cost_to_leave(unit, tile) > 1) return false;
      if (is_stopped_on(tile, unit)) return false;
      Heading::Leg* leg = &heading.longer();
      if (!board_.can_pass(unit, leg->after(tile))) [[unlikely]] {
        leg = &heading.shorter();
        if (leg->steps == 0 || !board_.can_pass(unit, leg->after(tile))) return false;
      }
      tile = leg->after(tile);
      --leg->steps;
      visit(tile);
    }
    return true;
  }

 private:
  [[nodiscard]] bool is_stopped_on(Tile tile, const UnitState& unit) const {
    return board_.setup().rules.stops_beside_enemies && tile != unit.tile && !board_.flies(unit) &&
           board_.is_beside_enemy(tile, unit.side);
  }
  [[nodiscard]] bool may_step(const UnitState& unit, Tile from, Tile to) const {
    return board_.can_pass(unit, to) && !is_stopped_on(from, unit);
  }

  const Board& board_;
  DistanceField field_;
};

}  // namespace sandtable::detail::grid

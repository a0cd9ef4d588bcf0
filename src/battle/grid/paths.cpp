#include "battle/grid/paths.hpp"

#include <algorithm>

namespace sandtable::detail::grid {

// A step counts for what it adds to the straight distance, so the search keeps near the way (A*).
int Paths::cost_to(const UnitState& unit, Tile tile, int limit) {
  const int tiles = distance(unit.tile, tile);
  if (walk_straight(unit, tile, tiles, [](Tile) {})) return tiles;
  const int spare = limit - tiles;
  field_.restart(board_.setup().ground);
  field_.reach(unit.tile, 0);
  field_.spread(
      board_.ways(unit.side),
      [&](Tile from, Tile to) {
        if (!may_step(unit, from, to)) return DistanceField::barred;
        const int more =
            board_.cost_to_leave(unit, from) + distance(to, tile) - distance(from, tile);
        return field_[from] + more <= spare ? more : DistanceField::barred;
      },
      [&] { return field_[tile]; });
  return tiles + field_[tile];
}

std::vector<Tile> Paths::way_to(const UnitState& unit, Tile tile, int movement) {
  std::vector<Tile> way;
  const int tiles = distance(unit.tile, tile);
  if (walk_straight(unit, tile, tiles, [&](Tile next) { way.push_back(next); })) return way;
  way.clear();
  tiles_around(unit, movement);
  while (distance(unit.tile, tile) > 1 && field_[tile] < DistanceField::far) {
    way.push_back(tile);
    const auto cost_by = [&](Direction back) {
      const Tile from = step(tile, back);
      return field_[from] < DistanceField::far && may_step(unit, from, tile)
                 ? field_[from] + board_.cost_to_leave(unit, from)
                 : DistanceField::far;
    };
    tile = step(tile, std::ranges::min(board_.ways(unit.side), {}, cost_by));
  }
  way.push_back(tile);
  std::ranges::reverse(way);
  return way;
}

std::span<const Tile> Paths::tiles_around(const UnitState& unit, int movement) {
  field_.restart(board_.setup().ground);
  field_.reach(unit.tile, 0);
  field_.spread(
      board_.ways(unit.side),
      [&](Tile from, Tile to) {
        return may_step(unit, from, to) ? board_.cost_to_leave(unit, from) : DistanceField::barred;
      },
      [movement] { return movement; });
  return field_.reached();
}

bool Paths::can_escape(const UnitState& unit) {
  const BattleRules& rules = board_.setup().rules;
  if (!rules.cut_off_shatters || (board_.kind(unit).flies && rules.flyers_always_escape))
    return true;
  const std::array<Direction, 4>& ways = board_.ways(unit.side);
  const auto is_clear_from = [&](Tile tile) {
    while (board_.admits(tile, unit)) tile = step(tile, ways.back());
    return !board_.setup().ground.contains(tile);
  };
  // Most get away in a straight line.
  bool is_found = is_clear_from(unit.tile);
  if (is_found) return true;

  field_.restart(board_.setup().ground);
  field_.reach(unit.tile, 0);
  field_.spread(
      ways,
      [&](Tile from, Tile to) {
        if (!board_.admits(to, unit)) return DistanceField::barred;
        is_found = is_found || (progress(from, to, ways.back()) == 0 && is_clear_from(to));
        return 1;
      },
      [&] { return is_found ? 0 : DistanceField::far; });
  return is_found;
}

}  // namespace sandtable::detail::grid

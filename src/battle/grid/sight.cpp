#include "battle/grid/sight.hpp"

#include <algorithm>
#include <cstdlib>

namespace sandtable::detail::grid {
namespace {

/// A unit mans the whole stretch of wall that it is directly behind, so it can shoot at a slant.
bool is_manned_from(Tile post, Tile structure, const Board& board) {
  return std::ranges::any_of(every<Direction>(), [&](Direction way) {
    return progress(post, structure, way) == 1 && is_structure(board.terrain(step(post, way)));
  });
}

Sight sight_past(Tile tile, const UnitState& shooter, Tile from, Tile target, const Board& board) {
  const Setup& setup = board.setup();
  const Terrain terrain = board.terrain(tile);
  if (setup.rules.units_block_sight && !board.is_empty(tile) && board.at(tile)->id != shooter.id)
    return Sight::blocked;
  if (!terrain.blocks_sight) return Sight::clear;
  const bool defends = shooter.side == setup.field.defender;
  if (!is_structure(terrain) || !setup.rules.mans_walls ||
      !is_manned_from(defends ? from : target, tile, board))
    return Sight::blocked;
  return defends ? Sight::clear : Sight::over_wall;
}

}  // namespace

Sight trace_sight(const UnitState& shooter, Tile from, Tile target, const Board& board) {
  if (board.terrain(from).overlooks || board.terrain(target).overlooks) return Sight::clear;
  const auto past = [&](Tile tile) { return sight_past(tile, shooter, from, target, board); };

  const int across = std::abs(target.x - from.x);
  const int along = std::abs(target.y - from.y);
  const Tile by{target.x < from.x ? -1 : 1, target.y < from.y ? -1 : 1};
  Sight worst = Sight::clear;
  // Above 0, the line leaves the tile by a side, below 0 by an end, and at 0 by the corner.
  int lean = across - along;
  for (Tile tile = from; tile != target && worst != Sight::blocked;) {
    const int leaned = lean;
    // A corner takes two tiles to close it.
    if (leaned == 0)
      worst =
          std::max(worst, std::min(past({tile.x + by.x, tile.y}), past({tile.x, tile.y + by.y})));
    if (leaned >= 0) {
      tile.x += by.x;
      lean -= 2 * along;
    }
    if (leaned <= 0) {
      tile.y += by.y;
      lean += 2 * across;
    }
    if (tile != target) worst = std::max(worst, past(tile));
  }
  return worst;
}

}  // namespace sandtable::detail::grid

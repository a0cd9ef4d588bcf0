#include "battle/grid/policy/reaches.hpp"

#include "base/contains.hpp"
#include "battle/grid/mix.hpp"

namespace sandtable::detail::grid {

const Reach* Reaches::of(const UnitState& unit, std::span<const Tile> held) {
  constexpr int widest = 12;
  constexpr std::size_t most_kept = 4'096;
  const Setup& setup = board_.setup();
  const int movement = board_.movement(unit);
  if (setup.is_open || board_.flies(unit) || movement >= widest) return nullptr;

  const int radius = std::min(2 * movement + 1, widest);
  std::uint64_t key = mix(board_.ground_key(), unit.tile.x, unit.tile.y, movement,
                          unit.footing.bits, unit.unslowed.bits);
  for (const Tile tile : held) key += distance(tile, unit.tile) <= radius ? mix(tile.x, tile.y) : 0;
  if (kept_.empty()) kept_.resize(most_kept);
  Reach& reach = kept_[key % most_kept];
  if (std::exchange(reach.key_, key) != key) work_out(unit, held, radius, reach);
  return &reach;
}

void Reaches::work_out(const UnitState& unit, std::span<const Tile> held, int radius,
                       Reach& reach) {
  field_.restart(board_.setup().ground);
  field_.reach(unit.tile, 0);
  field_.spread(
      every<Direction>(),
      [&](Tile from, Tile to) {
        return board_.has_footing(to, unit) && !contains(held, to)
                   ? board_.cost_to_leave(unit, from)
                   : DistanceField::barred;
      },
      [radius] { return radius; });

  reach.corner_ = {unit.tile.x - radius - 1, unit.tile.y - radius - 1};
  reach.width_ = 2 * radius + 3;
  const auto width = static_cast<std::size_t>(reach.width_);
  reach.cells_.assign(width * width, {static_cast<std::uint8_t>(radius + 1)});
  for (const Tile tile : field_.reached()) {
    // The slowest unit can still leave difficult ground.
    const int cost = distance(tile, unit.tile) == 1 ? 1 : std::min(field_[tile], radius + 1);
    reach.cells_[reach.index(tile)].cost = static_cast<std::uint8_t>(cost);
    if (cost > board_.movement(unit)) continue;
    for (const Direction way : every<Direction>()) {
      // What lies beyond a gap, it can only reach through it.
      const Tile target = step(tile, way);
      if (field_[target] < field_[tile] && gaps_.contain(target)) continue;
      std::uint8_t& sides = reach.cells_[reach.index(target)].sides;
      sides = static_cast<std::uint8_t>(sides | bit_of(opposite(way)));
    }
  }
}

}  // namespace sandtable::detail::grid

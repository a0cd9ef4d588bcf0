#include "battle/grid/board.hpp"

#include <algorithm>
#include <utility>

#include "battle/grid/mix.hpp"
#include "battle/grid/position.hpp"

namespace sandtable::detail::grid {

namespace {

// One unit's fall is news only to a small army. Large ones would else fight one at a time.
int lull_ended_by_one_of(int units) {
  constexpr int small_army = 12;
  return lull::longest * small_army * small_army / (units * units);
}

}  // namespace

Board::Board(const Setup& setup)
    : setup_(setup),
      squares_(setup.ground.width(), setup.ground.depth()),
      changed_((setup.unit_params.size() + 63) / 64) {
  setup.ground.for_each_tile([&](Tile tile) { squares_[tile].terrain = setup.ground[tile]; });
  for (std::uint32_t number = 0; const Tile tile : setup.structures)
    squares_[tile].structure = number++;
}

void Board::deploy(const Opening& opening, std::span<const int> a_health) {
  clear_squares();
  set_out(setup_, opening, a_health, state_);
  fill_look_ups();
}

void Board::load(const BattleState& state) {
  clear_squares();
  state_ = state;
  fill_look_ups();
}

void Board::clear_squares() {
  for (const UnitState& unit : state_.units) set_occupant(unit.tile, nullptr);
}

void Board::fill_look_ups() {
  is_reset_ = true;
  for (const Tile tile : setup_.structures)
    set_terrain(tile, structure_health(tile) > 0 ? setup_.ground[tile] : setup_.ground.rubble());
  for (const Side side : every<Side>()) {
    ways_[side] = ways_of(side, setup_.field, state_.opening.left_handed[side]);
    list_units(side);
  }
}

void Board::list_units(Side side) {
  standing_[side].clear();
  fallen_[side] = to_come_[side] = escaped_[side] = 0;
  for (const int id : order(side)) {
    const UnitState& placed = unit(id);
    to_come_[side] += is_to_come(placed) ? 1 : 0;
    escaped_[side] += placed.status == UnitState::Status::escaped ? 1 : 0;
    if (!placed.is_on_field()) continue;
    set_occupant(placed.tile, &placed);
    placed.stands() ? standing_[side].push_back(&placed) : void(++fallen_[side]);
  }
}

void Board::set_terrain(Tile tile, Terrain terrain) {
  if (std::exchange(squares_[tile].terrain, terrain).number != terrain.number)
    ground_key_ ^= mix(tile.x, tile.y);
}

void Board::set_occupant(Tile tile, const UnitState* unit) {
  Square& square = squares_[tile];
  square.occupant = unit != nullptr ? unit->id : std::int16_t{nobody};
  square.bars = static_cast<std::uint8_t>(unit != nullptr ? bit_of(enemy_of(unit->side)) : 0);
}

const UnitState* Board::find_first(UnitState::Status status, Side side) const {
  for (const int id : order(side)) {
    if (unit(id).status == status) return &unit(id);
  }
  return nullptr;
}

const UnitState* Board::owner_of_gear_at(Tile tile, Side side) const {
  for (const int id : order(enemy_of(side))) {
    if (unit(id).gear_health > 0 && unit(id).gear_at == tile) return &unit(id);
  }
  return nullptr;
}

bool Board::is_beside_enemy(Tile tile, Side side) const {
  return std::ranges::any_of(every<Direction>(), [&](Direction way) {
    const UnitState* const enemy = enemy_at(step(tile, way), side);
    return enemy != nullptr && enemy->stands();
  });
}

Direction Board::toward(Side side, Tile from, Tile to) const {
  return std::ranges::max(ways(side), {}, [&](Direction way) { return progress(from, to, way); });
}

void Board::engage(UnitState& unit, Direction way) {
  unit.engage(way);
  at(step(unit.tile, way))->engage(opposite(way));
}

void Board::lift(UnitState& unit) {
  set_occupant(unit.tile, nullptr);
  if (unit.engaged == 0) return;
  for (const Direction way : every<Direction>()) {
    if (!unit.is_engaged(way)) continue;
    UnitState& enemy = *at(step(unit.tile, way));
    enemy.engaged = static_cast<std::uint8_t>(enemy.engaged & ~bit_of(opposite(way)));
  }
  unit.engaged = 0;
}

void Board::put(UnitState& unit, Tile tile, Move::Kind how, int tiles) {
  lift(unit);
  unit.tile = tile;
  set_occupant(tile, &unit);
  if (unit.conditions.manning) unit.gear_at = tile;
  stir();
  note({how, unit.id, tile, nobody, tiles});
}

void Board::bring_on(UnitState& unit, Tile near, bool is_sent_there) {
  const Ground& ground = setup_.ground;
  const std::array<Direction, 4>& own = ways(unit.side);
  for (int tiles = 0; tiles < ground.width() + ground.depth(); ++tiles) {
    for (int ahead = -tiles; ahead <= tiles; ++ahead) {
      for (const Direction hand : {own[1], own[2]}) {
        const Tile tile = step(step(near, own[0], ahead), hand, tiles - std::abs(ahead));
        if (ground.contains(tile) && is_free_for(unit, tile) &&
            (!ground[tile].is_perilous || (tiles == 0 && is_sent_there)))
          return enter(unit, tile);
      }
    }
  }
}

void Board::enter(UnitState& unit, Tile tile) {
  unit.status = UnitState::Status::standing;
  unit.tile = unit.began_at = tile;
  if (unit.conditions.manning) unit.gear_at = tile;
  list_units(unit.side);
  state_.shorten_lull(lull::longest);
  stir();
  note({Move::Kind::arrive, unit.id, tile});
}

void Board::rally(UnitState& unit) {
  unit.status = UnitState::Status::standing;
  unit.fate = Fate::standing;
  unit.has_move = unit.has_action = true;
  list_units(unit.side);
  stir();
}

void Board::set_status(UnitState& unit, UnitState::Status status, Fate fate) {
  if (unit.stands()) {
    std::erase(standing_[unit.side], &unit);
    ++fallen_[unit.side];
    state_.shorten_lull(lull_ended_by_one_of(static_cast<int>(setup_.size_of(unit.side))));
  }
  // Those that it has held are free.
  for (const Direction way : every<Direction>()) {
    if (unit.is_engaged(way)) static_cast<void>(at(step(unit.tile, way)));
  }
  unit.status = status;
  unit.fate = fate;
  unit.end_turn();
  if (unit.is_on_field()) return;
  --fallen_[unit.side];
  escaped_[unit.side] += status == UnitState::Status::escaped ? 1 : 0;
  lift(unit);
  stir();
}

void Board::set_structure_health(Tile tile, int health) {
  if (std::exchange(state_.structures[squares_[tile].structure], health) > health)
    state_.shorten_lull(lull::longest);
  if (health == 0) set_terrain(tile, setup_.ground.rubble());
}

void Board::record(Event event) const { log_->rounds.back().events.push_back(std::move(event)); }

void Board::open_round_in_log(int number) const {
  if (log_ != nullptr) log_->rounds.push_back({number});
}

void Board::close_round_in_log() const {
  if (log_ != nullptr) log_->rounds.back().after = state_;
}

}  // namespace sandtable::detail::grid

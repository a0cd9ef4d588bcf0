#include "battle/grid/board.hpp"

#include <algorithm>

namespace sandtable::detail::grid {

Board::Board(const Setup& setup)
    : setup_(setup),
      squares_(setup.ground.width(), setup.ground.depth()),
      units_(setup.unit_params.size()) {
  setup.ground.for_each_tile([&](Tile tile) { squares_[tile].terrain = setup.ground[tile]; });
  for (const Side side : every<Side>()) standing_[side].reserve(setup.turn_order[side].size());
}

void Board::reset(const Opening& opening, BattleLog* log, std::span<const int> a_health) {
  log_ = log;
  breaches_ = openings_ = stirs_ = 0;
  for (const UnitState& unit : units_) squares_[unit.tile].occupant = nullptr;
  for (const Tile tile : setup_.structures) {
    squares_[tile] = {nullptr, setup_.stats_of(setup_.ground[tile]).unit.health,
                      setup_.ground[tile]};
  }
  std::size_t id = 0;
  for (const Side side : every<Side>()) {
    const Direction forward = opposite(home_of(side, setup_.field));
    const Direction hand = turned(forward, opening.left_handed[side] ? 3 : 1);
    ways_[side] = {forward, hand, opposite(hand), opposite(forward)};
    standing_[side].clear();
    shooters_[side] = 0;
    for (const Tile tile : setup_.places(side, opening)) {
      const UnitParams& params = setup_.unit_params[id];
      UnitState& unit = units_[id];
      const int health = id < a_health.size() ? a_health[id] : params.stats->unit.health_left();
      unit = {.params = &params,
              .stats = params.stats->by_armor.data(),
              .id = static_cast<int>(id++),
              .side = side,
              .facing = forward,
              .tile = tile,
              .health = health,
              .retaliations = params.two_fronts ? 2 : 1,
              .began_at = tile,
              .began_with = health};
      if (params.gear != nullptr) unit.gear_health = params.gear->unit.health;
      unit.conditions.manning = params.gear != nullptr && !params.carries;
      if (unit.conditions.manning) unit.gear_at = tile;
      squares_[tile].occupant = &unit;
      standing_[side].push_back(&unit);
      shooters_[side] += unit.stats->shoots ? 1 : 0;
    }
  }
}

Direction Board::toward(const UnitState& unit, Tile tile) const {
  return std::ranges::max(ways(unit.side), {},
                          [&](Direction way) { return progress(unit.tile, tile, way); });
}

int Board::enemies_beside(Tile tile, Side side) const {
  int enemies = 0;
  for (const Direction way : every<Direction>()) {
    const UnitState* const enemy = enemy_at(step(tile, way), side);
    enemies += enemy != nullptr && enemy->stands() ? 1 : 0;
  }
  return enemies;
}

void Board::engage(UnitState& unit, Direction way) const {
  UnitState& enemy = *at(step(unit.tile, way));
  unit.engaged = static_cast<std::uint8_t>(unit.engaged | UnitState::bit(way));
  enemy.engaged = static_cast<std::uint8_t>(enemy.engaged | UnitState::bit(opposite(way)));
}

void Board::lift(UnitState& unit) {
  squares_[unit.tile].occupant = nullptr;
  if (unit.engaged == 0) return;
  for (const Direction way : every<Direction>()) {
    if (!unit.is_engaged(way)) continue;
    UnitState& enemy = *at(step(unit.tile, way));
    enemy.engaged = static_cast<std::uint8_t>(enemy.engaged & ~UnitState::bit(opposite(way)));
  }
  unit.engaged = 0;
}

void Board::put(UnitState& unit, Tile tile, Move::Kind how, int tiles) {
  lift(unit);
  unit.tile = tile;
  squares_[tile].occupant = &unit;
  if (unit.conditions.manning) unit.gear_at = tile;
  if (unit.flies() || terrain(tile) == Terrain::gate) count_opening();
  stir();
  note({how, unit.id, tile, nobody, tiles});
}

void Board::set_status(UnitState& unit, UnitState::Status status, Fate fate) {
  if (unit.stands()) {
    std::erase(standing_[unit.side], &unit);
    shooters_[unit.side] -= unit.stats->shoots ? 1 : 0;
  }
  unit.status = status;
  unit.ending.fate = fate;
  if (status != UnitState::Status::gone) return;
  lift(unit);
  count_opening();
  stir();
}

void Board::set_structure_health(Tile tile, int health) {
  squares_[tile].health = health;
  if (health > 0) return;
  squares_[tile].terrain = Terrain::difficult;
  ++breaches_;
  count_opening();
}

void Board::record(Event event) const { log_->rounds.back().events.push_back(std::move(event)); }

Frame Board::frame() const {
  Frame frame;
  for (const UnitState& unit : units_) {
    const bool has_gear = unit.gear_health > 0 || unit.is(UnitType::artillery);
    frame.units.push_back(
        {unit.tile, unit.health, unit.facing, unit.status == UnitState::Status::broken,
         unit.status != UnitState::Status::gone, has_gear ? unit.gear_at : std::nullopt});
  }
  for (const Tile tile : setup_.structures) frame.structures.push_back(structure_health(tile));
  return frame;
}

}  // namespace sandtable::detail::grid

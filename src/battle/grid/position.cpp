#include "battle/grid/position.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/contains.hpp"
#include "battle/lingering.hpp"

namespace sandtable::detail::grid {
namespace {

/// The conditions that are a flag of the rules.
constexpr auto flags = std::to_array<std::pair<BattleCondition, bool d20::Conditions::*>>(
    {{BattleCondition::fatigued, &d20::Conditions::fatigued},
     {BattleCondition::unloaded, &d20::Conditions::unloaded},
     {BattleCondition::running, &d20::Conditions::running},
     {BattleCondition::charging, &d20::Conditions::charging},
     {BattleCondition::braced, &d20::Conditions::braced},
     {BattleCondition::pursuing, &d20::Conditions::pursuing}});

void take_equipment(const UnitPosition& position, UnitState& unit) {
  const auto is = [&](BattleCondition condition) {
    return contains(position.conditions, condition);
  };
  unit.gear_health = position.equipment_health.value_or(unit.gear_health);
  unit.lets_go = is(BattleCondition::letting_go);
  if (position.equipment_at) unit.conditions.manning = false;
  unit.conditions.manning = unit.gear_health > 0 && (unit.conditions.manning || unit.lets_go ||
                                                     is(BattleCondition::manning));
  if (!unit.is_awaited())
    unit.gear_at = unit.conditions.manning ? unit.tile : position.equipment_at;
}

void take_up(const UnitPosition& position, const Kind& kind, UnitState& unit) {
  using enum BattleCondition;
  unit.tile = position.tile.value_or(unit.tile);
  unit.began_at = position.began_at.value_or(unit.began_at);
  unit.facing = position.facing.value_or(unit.facing);
  unit.health = left_in(position, kind.unit, System::d20);
  unit.fate = position.fate;
  if (position.fate != Fate::standing) unit.status = UnitState::Status::gone;
  for (const BattleCondition condition : position.conditions) {
    for (const auto& [word, flag] : flags)
      unit.conditions.*flag = unit.conditions.*flag || word == condition;
    if (condition == escaped) unit.status = UnitState::Status::escaped;
    if (condition == cannot_move) unit.is_rooted = true;
    if (condition == retaliated) --unit.retaliations;
    if (!unit.is_on_field() || (condition != broken && condition != shattering)) continue;
    unit.status = condition == broken ? UnitState::Status::broken : UnitState::Status::shattering;
    unit.fate = condition == broken ? Fate::withdrew : Fate::shattered;
  }
  if (unit.conditions.running) unit.conditions.run();
  unit.conditions.moved = static_cast<std::uint8_t>(position.tiles_moved);
  take_equipment(position, unit);
}

/// What each unit of the side to act has left of a turn that has begun.
void take_up_turn(const std::vector<UnitPosition>& army, std::span<UnitState> units,
                  BattleState& state) {
  for (auto given = army.begin(); UnitState & unit : units) {
    unit.movement = static_cast<std::int16_t>(given->movement.value_or(0));
    const std::vector<BattleCondition>& conditions = (given++)->conditions;
    if (!unit.stands()) continue;
    unit.has_move = !contains(conditions, BattleCondition::moved);
    unit.has_action = !contains(conditions, BattleCondition::acted);
    unit.may_step = contains(conditions, BattleCondition::may_step);
    if (!unit.is_fresh() && !unit.is_done()) state.actor = unit.id;
  }
}

void take_up(const BattlePosition& position, const Setup& setup, BattleState& state) {
  const std::size_t a_size = position.units[Side::a].size();
  const auto unit_of = [&](Side side, std::size_t listed) -> UnitState& {
    return state.units[(side == Side::b ? a_size : 0) + listed];
  };
  for (const Side side : every<Side>()) {
    for (std::size_t listed = 0; const UnitPosition& unit : position.units[side]) {
      UnitState& placed = unit_of(side, listed++);
      take_up(unit, setup.kind(placed.kind), placed);
    }
  }
  for (const Side side : every<Side>()) {
    for (std::size_t listed = 0; const UnitPosition& given : position.units[side]) {
      UnitState& unit = unit_of(side, listed++);
      for (const std::size_t number : given.engaged) {
        UnitState& enemy = unit_of(enemy_of(side), number);
        const Direction way = way_between(unit.tile, enemy.tile);
        if (!given.facing && unit.engaged == 0) unit.facing = way;
        if (!position.units[enemy.side][number].facing && enemy.engaged == 0)
          enemy.facing = opposite(way);
        unit.engage(way);
        enemy.engage(opposite(way));
      }
    }
  }
  for (const auto& [tile, health] : position.structures)
    state.structures[static_cast<std::size_t>(std::ranges::find(setup.structures, tile) -
                                              setup.structures.begin())] = health;
  state.round = position.round;
  state.acting = position.turn.value_or(state.opening.leader);
  state.lull = std::min(position.lull, lull::longest);
  state.has_begun = position.has_begun;
  if (state.has_begun) {
    const std::vector<UnitPosition>& army = position.units[state.acting];
    take_up_turn(army, {&unit_of(state.acting, 0), army.size()}, state);
  }
}

std::vector<BattleCondition> conditions_of(const UnitState& unit, const Kind& kind,
                                           const BattleState& state) {
  using enum BattleCondition;
  std::vector<BattleCondition> conditions;
  const auto add = [&](BattleCondition condition, bool holds) {
    if (holds) conditions.push_back(condition);
  };
  add(broken, unit.is_broken());
  add(shattering, unit.status == UnitState::Status::shattering);
  for (const auto& [condition, flag] : flags) add(condition, unit.conditions.*flag);
  for (int made = kind.retaliations; made > unit.retaliations; --made) add(retaliated, true);
  add(unit.lets_go ? letting_go : manning, unit.conditions.manning);
  if (state.has_begun && unit.side == state.acting && unit.stands()) {
    add(moved, !unit.has_move);
    add(acted, !unit.has_action);
    add(may_step, unit.may_step);
    add(cannot_move, unit.is_rooted);
  }
  return conditions;
}

UnitPosition position_of(const UnitState& unit, const BattleState& state, const Setup& setup) {
  const Kind& kind = setup.kind(unit.kind);
  UnitPosition position{unit.is_on_field() ? Fate::standing : unit.fate};
  if (unit.health != unit.began_with && unit.health > 0)
    position.health_left = Portion{unit.health};
  if (kind.gear != nobody && unit.gear_health < kind.equipment.structure.health)
    position.equipment_health = unit.gear_health;
  if (!unit.conditions.manning || !unit.is_on_field())
    position.equipment_at = gear_on_field(unit, kind);
  if (unit.status == UnitState::Status::escaped) position.conditions = {BattleCondition::escaped};
  if (!unit.is_on_field()) return position;

  position.tile = unit.tile;
  position.facing = unit.facing;
  position.tiles_moved = unit.conditions.moved;
  if (unit.movement > 0 && unit.stands()) position.movement = unit.movement;
  if (unit.began_at != unit.tile) position.began_at = unit.began_at;
  position.conditions = conditions_of(unit, kind, state);
  if (kind.effects != nullptr) {
    position.lingering =
        lingering_in(state.timers[static_cast<std::size_t>(unit.id)], setup.effects, *kind.effects);
  }
  const Orders orders = setup.params(unit.id).orders;
  if (orders.stance != kind.unit.build.stance) position.stance = orders.stance;
  position.doctrine = orders.doctrine;

  for (const UnitState& enemy : state.units) {
    if (unit.side == Side::a && enemy.side == Side::b && enemy.is_on_field() &&
        distance(unit.tile, enemy.tile) == 1 && unit.is_engaged(way_between(unit.tile, enemy.tile)))
      position.engaged.push_back(static_cast<std::size_t>(enemy.id) - setup.size_of(Side::a));
  }
  return position;
}

}  // namespace

void set_out(const Setup& setup, const Opening& opening, std::span<const int> a_health,
             BattleState& state) {
  // The lists are kept, so that they need not grow again.
  state = {opening, std::move(state.units), std::move(state.structures), std::move(state.timers)};
  state.units.clear();
  state.structures.clear();
  state.timers = setup.timers;
  state.acting = opening.leader;
  for (const Tile tile : setup.structures)
    state.structures.push_back(setup.kind_of(setup.ground[tile]).unit.health);

  for (const Side side : every<Side>()) {
    for (const Tile tile : setup.places(side, opening)) {
      const std::size_t id = state.units.size();
      const Kind& kind = setup.kind(setup.unit_params[id].kind);
      const int health = id < a_health.size() ? a_health[id] : kind.stats.health_left;
      UnitState& unit = state.units.emplace_back(
          UnitState{.tile = tile,
                    .id = static_cast<std::int16_t>(id),
                    .kind = static_cast<std::int16_t>(kind.number),
                    .health = health,
                    .side = side,
                    .facing = opposite(home_of(side, setup.field)),
                    .retaliations = static_cast<std::int8_t>(kind.retaliations),
                    .began_at = tile,
                    .began_with = health,
                    .footing = kind.footing});
      if (is_awaited(kind.unit, position_in(setup.field, side,
                                            id - (side == Side::a ? 0 : setup.size_of(Side::a)))))
        unit.status = UnitState::Status::awaited;
      if (kind.gear != nobody) unit.gear_health = kind.equipment.structure.health;
      unit.conditions.manning = kind.gear != nobody && !kind.carries;
      if (unit.conditions.manning && !unit.is_awaited()) unit.gear_at = tile;
    }
  }
  if (setup.field.position) take_up(*setup.field.position, setup, state);
}

BattlePosition position_of(const BattleState& state, const Setup& setup) {
  BattlePosition position{
      .round = state.round, .turn = state.acting, .has_begun = state.has_begun, .lull = state.lull};
  for (const UnitState& unit : state.units)
    position.units[unit.side].push_back(position_of(unit, state, setup));
  for (std::size_t i = 0; const Tile tile : setup.structures) {
    const int health = state.structures[i++];
    if (health < setup.kind_of(setup.ground[tile]).unit.health)
      position.structures.push_back({tile, health});
  }
  for (const Side side : every<Side>())
    position.left_handed[side] = state.opening.left_handed[side];
  return position;
}

}  // namespace sandtable::detail::grid

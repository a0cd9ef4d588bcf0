#include "battle/grid/siegecraft.hpp"

#include <utility>

namespace sandtable::detail::grid {

void Siegecraft::begin_battle() {
  breach_ = {};
  std::ranges::fill(towers_, Choice{});
}

bool Siegecraft::tend(UnitState& unit) {
  if (unit.is(UnitType::artillery) && unit.gear_at) {
    if (fetch_gear(unit) && unit.gear_at == unit.tile) {
      unit.gear_at.reset();
      board_.note({Move::Kind::regain, unit.id, unit.tile});
    }
    return true;
  }
  if (unit.gear_health > 0) {
    const Equipment& equipment = unit.params->equipment;
    if (equipment.ram.damage == 0 && !equipment.bridges) return work_shelter(unit);
    const std::optional<Tile> structure = structure_for(unit, equipment.bridges);
    if (structure && work_equipment(unit, *structure)) return true;
    let_go(unit);
  }
  return unit.params->besieges && besiege(unit);
}

void Siegecraft::let_go(UnitState& unit) {
  if (std::exchange(unit.conditions.manning, false))
    board_.note({Move::Kind::let_go, unit.id, unit.tile});
}

// The first structure on the easiest way to the objective or the enemy, where a wall counts as a
// detour that grows with its health.
std::optional<Tile> Siegecraft::structure_for(const UnitState& unit, bool to_bridge) {
  const Setup& setup = board_.setup();
  if (setup.structures.empty() || unit.params->doctrine == Doctrine::defend) return std::nullopt;
  Choice& choice = to_bridge ? towers_[static_cast<std::size_t>(unit.id)] : breach_[unit.side];
  if (choice.breaches == board_.breaches()) return choice.structure;

  const std::optional<Tile> objective = board_.objective_for(unit.side);
  const auto toll = [&](Tile tile) {
    if (board_.has_footing(tile, unit.side)) return 0;
    const Terrain terrain = board_.terrain(tile);
    const bool gives_way =
        to_bridge ? terrain == Terrain::wall && tile != objective : is_structure(terrain);
    return gives_way ? Pathfinder::patience + std::min(board_.structure_health(tile) / 4, 50)
                     : Pathfinder::barred;
  };
  const auto is_goal = [&](Tile tile) {
    return (objective ? tile == objective : board_.enemy_at(tile, unit.side) != nullptr)
               ? 0
               : Pathfinder::barred;
  };
  choice = {board_.breaches()};
  if (paths_.search(unit, Pathfinder::unlimited, toll, is_goal)) {
    const auto first = std::ranges::find_if(
        paths_.path(), [&](Tile tile) { return !board_.has_footing(tile, unit.side); });
    if (first != paths_.path().end()) choice.structure = *first;
  }
  return choice.structure;
}

// With a friend in the only place to strike from, a unit starts on the next stretch of wall.
std::optional<int> Siegecraft::approach_with_room(const UnitState& unit, Tile& structure) {
  const auto need_with_room = [&](Tile tile) {
    const std::optional<int> need =
        is_structure(board_.terrain(tile)) ? paths_.approach(unit, tile, 1) : std::nullopt;
    return need && (paths_.path().empty() || board_.can_stop(unit, paths_.path().back()))
               ? need
               : std::nullopt;
  };
  if (const auto need = need_with_room(structure)) return need;
  for (const Direction way : board_.ways(unit.side)) {
    if (const auto need = need_with_room(step(structure, way))) {
      structure = step(structure, way);
      return need;
    }
  }
  return paths_.approach(unit, structure, 1);
}

bool Siegecraft::fetch_gear(UnitState& unit) {
  if (unit.gear_at == unit.tile) return true;
  if (board_.enemies_beside(*unit.gear_at, unit.side) > 0 || !paths_.approach(unit, *unit.gear_at))
    return false;
  return referee_.walk(unit, 2 * unit.movement());
}

void Siegecraft::put_down(UnitState& unit) {
  unit.gear_at = unit.tile;
  board_.stir();
  board_.note({Move::Kind::put_down, unit.id, unit.tile});
}

bool Siegecraft::work_equipment(UnitState& unit, Tile structure) {
  if (unit.gear_at && unit.gear_at != unit.tile) return fetch_gear(unit);
  unit.conditions.manning = unit.gear_at.has_value();
  const std::optional<int> need = unit.params->equipment.bridges
                                      ? paths_.approach(unit, structure, 1)
                                      : approach_with_room(unit, structure);
  if (!need) return false;
  const bool has_action_left = *need <= unit.movement();
  referee_.walk(unit, has_action_left ? *need : 2 * unit.movement());
  if (!has_action_left || distance(unit.tile, structure) > 1) return true;

  if (!unit.gear_at) {
    put_down(unit);
  } else if (unit.params->equipment.bridges) {
    board_.note({Move::Kind::dock, unit.id, structure});
    board_.set_structure_health(structure, 0);
    board_.stir();
    unit.gear_health = 0;
    unit.conditions.manning = false;
  } else {
    referee_.batter(unit, structure, true);
  }
  return true;
}

// A shelter is pushed or carried until its crew can strike, and then left to stand.
bool Siegecraft::work_shelter(UnitState& unit) {
  const int striking_range = unit.stats->shoots ? unit.stats->reach : unit.stats->movement + 1;
  const bool is_near = std::ranges::any_of(
      board_.standing(enemy_of(unit.side)),
      [&](const UnitState* enemy) { return distance(unit.tile, enemy->tile) <= striking_range; });
  const bool stays =
      unit.stats->stance == Stance::hold || unit.params->doctrine == Doctrine::defend;
  if (!unit.gear_at) {
    const bool needs_it = board_.shooters(enemy_of(unit.side)) > 0 &&
                          (unit.stats->shoots ? is_near || stays : stays && !is_near);
    if (needs_it) put_down(unit);
    return needs_it;
  }
  if (is_near || stays || board_.shooters(enemy_of(unit.side)) == 0) {
    let_go(unit);
  } else {
    unit.conditions.manning = unit.gear_at == unit.tile;
  }
  return false;
}

bool Siegecraft::besiege(UnitState& unit) {
  std::optional<Tile> structure = board_.objective_for(unit.side);
  const bool is_to_destroy = structure && is_structure(board_.terrain(*structure));
  std::optional<int> need =
      is_to_destroy ? paths_.approach(unit, *structure, unit.stats->reach) : std::nullopt;
  if (!need) {
    structure = structure_for(unit, false);
    if (structure) need = paths_.approach(unit, *structure, unit.stats->reach);
  }
  if (need && unit.stats->reach == 1) need = approach_with_room(unit, *structure);
  if (!need) return false;
  using enum d20::Intent::Kind;
  const d20::Intent intent =
      intent_of(*unit.stats, unit.conditions.unloaded, *need, unit.movement());
  if (intent.kind == hold) return false;
  if (std::exchange(unit.conditions.unloaded, false))
    board_.note({Move::Kind::reload, unit.id, unit.tile});
  referee_.walk(unit, std::min(intent.tiles, 2 * unit.movement()));
  if ((intent.kind == attack || intent.kind == advance_and_attack) &&
      distance(unit.tile, *structure) <= unit.stats->reach)
    referee_.batter(unit, *structure, false);
  return true;
}

}  // namespace sandtable::detail::grid

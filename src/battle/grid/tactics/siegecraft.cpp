#include "battle/grid/tactics/siegecraft.hpp"

namespace sandtable::detail::grid {

void Siegecraft::begin_battle() {
  breach_ = {};
  std::ranges::fill(towers_, Target{});
}

Choice Siegecraft::tend(const UnitState& unit) {
  if (unit.lets_go) return std::nullopt;
  if (unit.is(UnitType::artillery) && unit.gear_at)
    return unit.gear_at == unit.tile ? TakeUp{} : fetch_gear(unit).value_or(EndTurn{});
  if (unit.gear_health > 0) {
    const Equipment& equipment = unit.params->equipment;
    if (equipment.ram.damage == 0 && !equipment.bridges) return work_shelter(unit);
    const std::optional<Tile> structure = structure_for(unit, equipment.bridges);
    if (Choice work = structure ? work_equipment(unit, *structure) : std::nullopt) return work;
    if (Choice idle = let_go(unit)) return idle;
  }
  return unit.params->besieges ? besiege(unit) : std::nullopt;
}

// Equipment does not strike back, but is worth a blow only while it has a crew and a use.
Choice Siegecraft::wreck_equipment(const UnitState& unit) const {
  const bool rams = unit.conditions.manning && unit.params->equipment.ram.damage > 0;
  if (!rams && (!unit.params->besieges || unit.stats->shoots)) return std::nullopt;
  const Setup& setup = board_.setup();
  for (const Direction way : board_.ways(unit.side)) {
    const Tile tile = step(unit.tile, way);
    const UnitState* const crew = board_.owner_of_gear_at(tile, unit.side);
    if (crew == nullptr || !crew->stands() || is_structure(board_.terrain(tile))) continue;
    const Equipment& equipment = crew->params->equipment;
    const bool threatens_walls = (equipment.ram.damage > 0 || equipment.bridges) &&
                                 !setup.structures.empty() && unit.side == setup.field.defender;
    const bool is_of_use = threatens_walls || (equipment.covers && board_.shooters(unit.side) > 0);
    if (rams ||
        (is_of_use && (unit.doctrine == Doctrine::raid || crew->gear_health <= 2 * crew->health)))
      return Batter{tile, rams};
  }
  return std::nullopt;
}

Choice Siegecraft::let_go(const UnitState& unit) const {
  return unit.conditions.manning && !turn_.has_used_move ? Choice(LetGo{}) : std::nullopt;
}

// The first structure on the easiest way to the objective or the enemy, where a wall counts as a
// detour that grows with its health.
std::optional<Tile> Siegecraft::structure_for(const UnitState& unit, bool to_bridge) {
  const Setup& setup = board_.setup();
  if (setup.structures.empty() || unit.doctrine == Doctrine::defend ||
      unit.side == setup.field.defender)
    return std::nullopt;
  Target& choice = to_bridge ? towers_[static_cast<std::size_t>(unit.id)] : breach_[unit.side];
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

Choice Siegecraft::fetch_gear(const UnitState& unit) {
  if (turn_.has_used_move || board_.enemies_beside(*unit.gear_at, unit.side) > 0 ||
      !paths_.approach(unit, *unit.gear_at))
    return std::nullopt;
  return paths_.walk(unit, 2 * unit.movement());
}

Choice Siegecraft::work_equipment(const UnitState& unit, Tile structure) {
  if (unit.gear_at && unit.gear_at != unit.tile) return fetch_gear(unit);
  const bool bridges = unit.params->equipment.bridges;
  const std::optional<int> need =
      bridges ? paths_.approach(unit, structure, 1) : approach_with_room(unit, structure);
  if (!need) return std::nullopt;
  if (unit.gear_at && !unit.conditions.manning) return TakeUp{};
  if (distance(unit.tile, structure) > 1) {
    const Choice walk = turn_.has_used_move ? std::nullopt : paths_.walk(unit, 2 * unit.movement());
    return walk.value_or(EndTurn{});
  }
  if (!unit.gear_at) return PutDown{};
  return bridges ? UnitAction(Dock{structure}) : Batter{structure, true};
}

// A shelter is pushed or carried until its crew can strike, and then left to stand.
Choice Siegecraft::work_shelter(const UnitState& unit) const {
  if (turn_.has_used_move) return std::nullopt;
  const int striking_range = unit.stats->shoots ? unit.stats->reach : unit.stats->movement + 1;
  const bool is_near = std::ranges::any_of(
      board_.standing(enemy_of(unit.side)),
      [&](const UnitState* enemy) { return distance(unit.tile, enemy->tile) <= striking_range; });
  const bool stays = unit.stats->stance == Stance::hold || unit.doctrine == Doctrine::defend;
  const bool faces_shots = board_.shooters(enemy_of(unit.side)) > 0;
  if (!unit.gear_at) {
    const bool needs_it =
        faces_shots && (unit.stats->shoots ? is_near || stays : stays && !is_near);
    return needs_it ? Choice(PutDown{}) : std::nullopt;
  }
  if (is_near || stays || !faces_shots) return let_go(unit);
  return unit.gear_at == unit.tile && !unit.conditions.manning ? Choice(TakeUp{}) : std::nullopt;
}

Choice Siegecraft::besiege(const UnitState& unit) {
  const d20::Combatant& stats = *unit.stats;
  std::optional<Tile> structure = board_.objective_for(unit.side);
  const bool is_to_destroy = structure && is_structure(board_.terrain(*structure));
  std::optional<int> need =
      is_to_destroy ? paths_.approach(unit, *structure, stats.reach) : std::nullopt;
  if (!need) {
    structure = structure_for(unit, false);
    if (structure) need = paths_.approach(unit, *structure, stats.reach);
  }
  if (need && stats.reach == 1) need = approach_with_room(unit, *structure);
  if (!need || (*need > 0 && stats.stance == Stance::hold)) return std::nullopt;

  if (unit.conditions.unloaded) return turn_.has_used_move ? UnitAction(EndTurn{}) : Reload{};
  if (turn_.has_walked && unit.is(UnitType::artillery)) return EndTurn{};
  if (distance(unit.tile, *structure) <= stats.reach) return Batter{*structure};
  if (turn_.has_walked) return EndTurn{};
  const bool has_reloaded = turn_.has_used_move;
  const d20::Intent intent = intent_of(stats, has_reloaded, *need, unit.movement());
  return Choice(paths_.walk(unit, std::min(intent.tiles, 2 * unit.movement()))).value_or(EndTurn{});
}

}  // namespace sandtable::detail::grid

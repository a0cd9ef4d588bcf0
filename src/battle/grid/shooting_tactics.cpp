#include <utility>

#include "battle/grid/tactics.hpp"
#include "battle/grid/targets.hpp"

namespace sandtable::detail::grid {

using d20::Intent;

UnitState* Tactics::best_shot(const UnitState& unit) const {
  UnitState* best = nullptr;
  int most = 0;
  for (UnitState* enemy : board_.standing(enemy_of(unit.side))) {
    const int tiles = distance(unit.tile, enemy->tile);
    if (tiles > unit.stats->reach || !can_shoot_at(*enemy, unit, board_)) continue;
    const int worth = worth_of_shot(*enemy, unit, tiles, board_);
    if (best != nullptr && worth <= most) continue;
    best = enemy;
    most = worth;
  }
  return best;
}

UnitState* Tactics::quarry_of(const UnitState& unit) {
  UnitState*& quarry = memory_of(unit).quarry;
  const auto suits = [&](const UnitState* enemy) {
    return enemy->stands() && can_shoot_at(*enemy, unit, board_);
  };
  if (quarry != nullptr && suits(quarry) && !board_.setup().field.map.empty()) return quarry;
  quarry = nullptr;
  for (UnitState* enemy : board_.standing(enemy_of(unit.side))) {
    if (suits(enemy) &&
        (quarry == nullptr || distance(unit.tile, enemy->tile) < distance(unit.tile, quarry->tile)))
      quarry = enemy;
  }
  return quarry;
}

/// False if it has nobody to shoot at, however far it walks.
bool Tactics::take_aim(UnitState& unit) {
  const d20::Combatant& stats = *unit.stats;
  UnitState* target = best_shot(unit);
  std::optional<int> need = 0;
  if (target == nullptr) {
    target = quarry_of(unit);
    if (target == nullptr) return false;
    const bool stays = stats.stance == Stance::hold || unit.params->doctrine == Doctrine::defend;
    need = stays || memory_of(unit).barred_at == board_.openings()
               ? std::nullopt
               : paths_.approach(unit, target->tile, stats.reach);
    if (!need && !stays && stats.reach == 1) memory_of(unit).barred_at = board_.openings();
  }
  const bool was_unloaded = std::exchange(unit.conditions.unloaded, false);
  if (was_unloaded) {
    board_.stir();
    board_.note({Move::Kind::reload, unit.id, unit.tile});
  }
  if (!need) {
    if (!was_unloaded) stand(unit);
    return true;
  }

  const Intent intent = intent_of(stats, was_unloaded, *need, unit.movement());
  const Tile start = unit.tile;
  if (*need > 0 || !was_unloaded) move_up(unit, intent, *target);
  if (intent.kind != Intent::Kind::attack && intent.kind != Intent::Kind::advance_and_attack)
    return true;
  if (unit.tile != start || *need > 0) target = best_shot(unit);
  if (target == nullptr) return true;
  const int spare_reach = stats.reach - distance(unit.tile, target->tile);
  referee_.shoot(unit, *target);
  if (unit.tile == start && skirmishes(stats, was_unloaded))
    referee_.back_away(unit, unit.facing,
                       std::min({unit.movement(), spare_reach, board_.room_behind(unit)}),
                       Move::Kind::step_back);
  return true;
}

// Behind a line, a shooter comes as near as it safely can. Without one it keeps to its full reach.
void Tactics::move_up(UnitState& unit, const Intent& intent, const UnitState& target) {
  const d20::Combatant& stats = *unit.stats;
  const bool has_screen = line_ && unit.params->doctrine != Doctrine::nearest && stats.reach > 1 &&
                          !unit.is(UnitType::hybrid);
  if (!has_screen) {
    if (intent.tiles > 0) referee_.walk(unit, pace_of(unit, intent), set_off(unit, intent));
    return;
  }
  const auto is_safe = [&](Tile tile) { return is_screened(unit, tile); };
  if (intent.tiles > 0) {
    referee_.walk(unit, pace_of(unit, intent), set_off(unit, intent), is_safe);
  } else if (stats.stance == Stance::advance && unit.params->doctrine != Doctrine::defend &&
             !unit.is(UnitType::artillery) && !unit.is_behind_gear() &&
             board_.terrain(unit.tile) != Terrain::cover &&
             paths_.straight(unit, target.tile, std::max(2, stats.increment))) {
    referee_.walk(unit, unit.movement(), Move::Kind::advance, is_safe);
  }
}

}  // namespace sandtable::detail::grid

// What walls, equipment and an objective are worth.

#include <algorithm>

#include "battle/grid/policy/valuation.hpp"
#include "battle/grid/sight.hpp"

namespace sandtable::detail::grid {
namespace {

/// Work with equipment that has no rival is offered at this.
constexpr int only_choice = 0;

}  // namespace

// To stand on it denies it, which is worth everything once an enemy could get there.
int Valuation::worth_of_the_objective() {
  const Tile objective = *setup_.field.objective;
  if (unit_->side != setup_.field.defender) return 2 * typical_worth;
  const bool is_threatened =
      std::ranges::any_of(board_.standing(enemy_of(unit_->side)), [&](const UnitState* enemy) {
        return distance(enemy->tile, objective) <=
                   board_.stats(*enemy).run_multiple * board_.movement(*enemy) &&
               (board_.flies(*enemy) || ways_.post_against(*enemy) == objective);
      });
  return is_threatened ? 4 * (typical_worth + worth_of(*unit_)) : 0;
}

bool Valuation::find_siege_quarry() {
  const UnitState& unit = *unit_;
  const Kind& kind = board_.kind(unit);
  const auto make_for = [&](Tile tile, int reach, int gain, Weight eagerness) {
    const std::optional<int> need = ways_.to(unit, {tile, reach});
    if (need) follow(*need, gain, eagerness);
    return need.has_value();
  };
  const auto reach_for = [&](Tile tile) {
    return sees(unit, unit.tile, tile, board_) ? kind.stats.reach : 1;
  };
  if (structure_ &&
      make_for(*structure_, reach_for(*structure_), typical_worth, weights_->objective))
    return true;
  if (!setup_.field.objective || !has_melee_weapon(kind.stats.type) || outlook_.supports)
    return false;
  const Tile objective = *setup_.field.objective;
  if (unit.side != setup_.field.defender) {
    const UnitState* const holder = board_.at(objective);
    return !is_structure(board_.terrain(objective)) && holder == nullptr &&
           make_for(objective, 0, typical_worth,
                    std::max(weights_->objective, whole - outlook_.caution));
  }
  if (posts_.empty()) return false;
  const Tile post = std::ranges::min(posts_, {}, [&](Tile tile) {
    return std::pair(!board_.can_stop(unit, tile), distance(unit.tile, tile));
  });
  const bool is_free = board_.can_stop(unit, post);
  return make_for(post, is_free ? 0 : 1, typical_worth, weights_->objective * (is_free ? 2 : 1));
}

// With no way to the enemy, it gains nothing by boldness. It keeps abreast of those who go up to
// the wall, but for artillery it waits until the work is half done.
void Valuation::wait_for_a_breach() {
  outlook_.caution = whole;
  if (unit_->side == setup_.field.defender) return;
  const std::optional<Tile> structure =
      ways_.structure_in_the_way(unit_->tile, Ways::Means::waiting);
  if (!structure) return;
  const bool is_half_done = 2 * board_.structure_health(*structure) <=
                            setup_.kind_of(board_.terrain(*structure)).stats.health;
  int tiles = beyond_any_field;
  for (const UnitState* other : board_.standing(unit_->side)) {
    if (!board_.can_breach(*other)) continue;
    if (is_half_done || is_at_work(*other)) tiles = 0;
    if (!board_.stats(*other).shoots) tiles = std::min(tiles, distance(other->tile, *structure));
  }
  if (tiles == beyond_any_field) return;
  const int reach = std::min(std::max({2, movement_, tiles}), distance(unit_->tile, *structure));
  if (const auto need = ways_.to(*unit_, {*structure, reach})) follow(*need, own().harm, whole / 4);
}

// An objective that it can strike from somewhere comes before any other structure.
void Valuation::find_structure() {
  const UnitState& unit = *unit_;
  const Kind& kind = board_.kind(unit);
  if (!kind.besieges || unit.side == setup_.field.defender) return;
  const std::optional<Tile> objective = setup_.field.objective;
  if (objective && is_structure(board_.terrain(*objective)) &&
      ways_.to(unit, {*objective, kind.stats.reach})) {
    structure_ = objective;
  } else {
    structure_ = ways_.structure_in_the_way(unit.tile, Ways::Means::battering);
  }
  if (structure_ && !kind.stats.shoots) find_room_at(*structure_);
}

bool Valuation::is_at_work(const UnitState& unit) const {
  const Kind& kind = board_.kind(unit);
  return kind.breaches() && (unit.conditions.manning || !kind.stats.shoots) &&
         unit.side != setup_.field.defender &&
         is_structure(board_.terrain(step(unit.tile, unit.facing)));
}

bool Valuation::offer_work_with_gear() {
  const UnitState& unit = *unit_;
  const Kind& kind = board_.kind(unit);
  if (kind.is(UnitType::artillery)) return unit.gear_at && offer_fetching_gear();
  if (unit.gear_health == 0 || unit.lets_go) return false;
  const bool is_breaker = kind.has_ram() || kind.equipment.bridges;
  if (is_breaker ? offer_work_with_breaker() : offer_work_with_shelter()) return true;

  const bool pushes_shelter = !is_breaker && needs_shelter() && !is_in_the_fight() && may_move();
  if (!unit.conditions.manning || !unit.has_move || pushes_shelter) return false;
  offer(Deed::let_go, unit.tile, {}, only_choice);
  return true;
}

bool Valuation::offer_fetching_gear() {
  const UnitState& unit = *unit_;
  const Tile gear = *unit.gear_at;
  if (gear != unit.tile && (!may_move() || board_.is_beside_enemy(gear, unit.side))) return false;
  if (gear != unit.tile && board_.is_held(unit)) return false;
  offer(Deed::take_up, gear, {}, only_choice);
  if (best_.value == only_choice) return true;
  const std::optional<int> need = ways_.to(unit, {gear, 0});
  if (!need) return false;
  follow(*need, typical_worth, whole);
  offer_moves();
  return true;
}

bool Valuation::offer_work_with_breaker() {
  const UnitState& unit = *unit_;
  const bool bridges = board_.kind(unit).equipment.bridges;
  if (unit.side == setup_.field.defender) return false;
  std::optional<Tile> structure =
      ways_.structure_in_the_way(unit.tile, bridges ? Ways::Means::tower : Ways::Means::battering);
  std::optional<int> need = structure ? find_room_at(*structure) : std::nullopt;
  // Once it is at the wall, it goes on with its work whoever strikes it.
  if (!need || (board_.is_held(unit) && *need > 0) || (*need > 0 && !may_move())) return false;
  if (unit.gear_at && !unit.conditions.manning) return offer_fetching_gear();

  const Deed work = !unit.gear_at ? Deed::put_down : bridges ? Deed::dock : Deed::ram;
  const Tile stand = *need == 0 || ways_.steps().empty() ? unit.tile : ways_.steps().back().tile;
  if (distance(stand, *structure) == 1) {
    offer(work, stand, work == Deed::put_down ? Tile() : *structure, only_choice);
  }
  if (best_.value == only_choice) return true;
  follow(*need, typical_worth, 4 * whole);
  offer_moves();
  return true;
}

// With a friend in the only place to strike from, it starts on the next stretch of wall, or on the
// one in front of it.
std::optional<int> Valuation::find_room_at(Tile& structure) {
  const bool needs_wall = board_.kind(*unit_).equipment.bridges;
  const auto need_with_room = [&](Tile tile) -> std::optional<int> {
    const Terrain terrain = board_.terrain(tile);
    if (needs_wall ? !is_wall(terrain) : !is_structure(terrain)) return std::nullopt;
    const std::optional<int> need = ways_.to(*unit_, {tile, 1});
    const std::span<const Ways::Step> steps = ways_.steps();
    const bool is_taken = need && !steps.empty() && steps.back().cost == *need &&
                          !board_.can_stop(*unit_, steps.back().tile);
    return is_taken ? std::nullopt : need;
  };
  if (const std::optional<int> need = need_with_room(structure)) return need;
  for (const Direction way : board_.ways(unit_->side)) {
    if (const std::optional<int> need = need_with_room(step(structure, way))) {
      structure = step(structure, way);
      return need;
    }
  }
  const Tile ahead = step(unit_->tile, board_.ways(unit_->side).front());
  if (need_with_room(ahead)) structure = ahead;
  return ways_.to(*unit_, {structure, 1});
}

bool Valuation::needs_shelter() const {
  return board_.kind(*unit_).equipment.covers &&
         std::ranges::any_of(board_.standing(enemy_of(unit_->side)), [&](const UnitState* enemy) {
           return setup_.appraisal.harm(enemy->kind, unit_->kind).near_shot > 0;
         });
}

bool Valuation::is_in_the_fight() const {
  const d20::Combatant& stats = board_.stats(*unit_);
  const int range = shoots() ? stats.reach : stats.movement + 1;
  return std::ranges::any_of(board_.standing(enemy_of(unit_->side)), [&](const UnitState* enemy) {
    return distance(unit_->tile, enemy->tile) <= range;
  });
}

// A shelter is pushed or carried until its crew can strike, and then left to stand.
bool Valuation::offer_work_with_shelter() {
  const UnitState& unit = *unit_;
  if (!unit.is_fresh() || unit.engaged != 0 || !needs_shelter()) return false;
  const bool stays = !may_move() || outlook_.wins_by_waiting;
  if (!unit.gear_at && (shoots() ? stays || is_in_the_fight() : stays && !is_in_the_fight()))
    offer(Deed::put_down, unit.tile, {}, only_choice);
  if (unit.gear_at == unit.tile && !unit.conditions.manning && !stays && !is_in_the_fight())
    offer(Deed::take_up, unit.tile, {}, only_choice);
  return best_.value == only_choice;
}

// Equipment does not strike back, but is worth a blow only while it has a crew and a use.
int Valuation::worth_of_gear(const UnitState& crew) const {
  const Kind& kind = board_.kind(crew);
  if (!crew.stands() || crew.gear_at != crew.tile) return 0;
  const bool threatens_walls = (kind.has_ram() || kind.equipment.bridges) &&
                               crew.conditions.manning && !setup_.structures.empty() &&
                               unit_->side == setup_.field.defender;
  if (threatens_walls) return weighed(typical_worth, weights_->breach);
  return kind.equipment.covers && shoots() ? typical_worth / 4 : 0;
}

void Valuation::offer_battering() {
  if (structure_) {
    const bool wins = setup_.field.objective == structure_;
    offer_blow_at(*structure_, setup_.kind_of(board_.terrain(*structure_)),
                  board_.structure_health(*structure_),
                  weighed(typical_worth, weights_->breach) * (wins ? 8 : 1));
  }
  for (const UnitState* enemy : board_.standing(enemy_of(unit_->side))) {
    const UnitState& crew = *enemy;
    if (crew.gear_health > 0 && worth_of_gear(crew) > 0)
      offer_blow_at(crew.tile, setup_.kind(board_.kind(crew).gear), crew.gear_health,
                    worth_of_gear(crew));
  }
}

void Valuation::offer_blow_at(Tile tile, const Kind& thing, int health, int worth) {
  const UnitState& unit = *unit_;
  const Kind& kind = board_.kind(unit);
  const bool is_artillery = kind.is(UnitType::artillery);
  if (is_artillery && (unit.engaged != 0 || unit.gear_at || !unit.has_move)) return;
  const bool by_shot = kind.stats.shoots && unit.engaged == 0;
  if (by_shot && unit.conditions.unloaded && !unit.has_move) return;
  const int reach = by_shot ? kind.stats.reach : 1;
  const auto offer_from = [&](Tile stand) {
    const Manner manner{by_shot ? d20::Attack::shot : d20::Attack::melee, distance(stand, tile)};
    const std::int64_t damage =
        blows_.table().find(blows_.as_striker(unit), {&thing}, manner).mean_damage;
    if (damage == 0 || (by_shot && !sees(unit, stand, tile, board_))) return;
    const auto gain =
        static_cast<int>(worth * damage / std::max(damage, std::int64_t{health} * health_parts));
    offer(Deed::batter, stand, tile, 1 + gain + worth_of_ending_at(stand));
  };
  if (distance(unit.tile, tile) <= reach) return offer_from(unit.tile);
  if (by_shot || unit.engaged != 0 || !may_move() || !unit.has_move) return;
  for (const Direction way : board_.ways(unit.side)) {
    if (board_.can_stop(unit, step(tile, way))) offer_from(step(tile, way));
  }
}

}  // namespace sandtable::detail::grid

#include "battle/grid/policy/nearest.hpp"

#include <algorithm>
#include <limits>

#include "battle/grid/legal.hpp"

namespace sandtable::detail::grid {

int room_behind(const UnitState& unit, const Board& board) {
  const std::optional<int> room = board.setup().room;
  if (!room) return std::numeric_limits<int>::max();
  return *room + progress(unit.began_at, unit.tile, board.ways(unit.side).front());
}

const UnitState* Nearest::nearest_enemy(const UnitState& unit, Tile from, bool to_shoot) const {
  if (!to_shoot) return &lineup_.nearest(enemy_of(unit.side), from);
  const Lanes shelters = lineup_.shelters_from(unit) &
                         ~in_each(board_.kind(unit).besieges ? Lineup::equipment : Lineup::none);
  return lineup_.best(enemy_of(unit.side), [&](const Lineup::Pack& pack) {
    return scored_if(pack.at.is_somewhere() & ((pack.shelter & shelters) == 0),
                     -pack.at.distance_to(from));
  });
}

const UnitState* Nearest::target_from(const UnitState& unit, Tile from) const {
  const auto is_in_reach = [&](const UnitState& enemy) {
    return distance(from, enemy.tile) <= blows_.reach_against(unit, enemy) -
                                             board_.range_from(unit.tile) + board_.range_from(from);
  };
  if (!needs_sight(unit, board_)) {
    const UnitState* const nearest = nearest_enemy(unit, from, true);
    return nearest != nullptr && is_in_reach(*nearest) ? nearest : nullptr;
  }
  int least = DistanceField::far;
  const UnitState* target = nullptr;
  for (const UnitState* enemy : board_.standing(enemy_of(unit.side))) {
    if (distance(from, enemy->tile) >= least || !is_in_reach(*enemy) ||
        !board_.can_shoot_at(unit, *enemy) || !sees(unit, from, enemy->tile, board_))
      continue;
    target = enemy;
    least = distance(from, enemy->tile);
  }
  return target;
}

// One that it is engaged with comes first.
const UnitState* Nearest::adjacent_enemy(const UnitState& unit, Tile from) const {
  const UnitState* found = nullptr;
  for (const Direction way : board_.ways(unit.side)) {
    const UnitState* const enemy = board_.enemy_at(step(from, way), unit.side);
    if (enemy == nullptr || !enemy->stands() || !blows_.may_close(unit, from, *enemy)) continue;
    if (from == unit.tile && unit.is_engaged(way)) return enemy;
    if (found == nullptr) found = enemy;
  }
  return found;
}

Action Nearest::choose(const UnitState& unit) {
  if (!unit.has_action) return after_attack(unit);
  const bool is_artillery = board_.kind(unit).is(UnitType::artillery);
  const UnitState* const quarry =
      as_ordered(unit).shoots && unit.engaged == 0 && !blows_.has_run_out(unit)
          ? nearest_enemy(unit, unit.tile, true)
          : nullptr;
  if (quarry != nullptr) return close_in(unit, *quarry, true);
  if (is_artillery) return {unit.id, Deed::wait, unit.facing, unit.tile};
  if (const UnitState* const enemy = adjacent_enemy(unit, unit.tile))
    return {unit.id, Deed::melee, unit.facing, unit.tile, enemy->tile};
  const Action action = close_in(unit, *nearest_enemy(unit, unit.tile, false), false);
  if (is_attack(action.deed) || !board_.has_fallen(enemy_of(unit.side))) return action;
  // With nobody standing to strike this turn, it cuts down a broken enemy.
  for (const Direction way : board_.ways(unit.side)) {
    const UnitState* const enemy = board_.enemy_at(step(unit.tile, way), unit.side);
    if (enemy != nullptr && blows_.may_close(unit, unit.tile, *enemy))
      return {unit.id, Deed::melee, unit.facing, unit.tile, enemy->tile};
  }
  return action;
}

Action Nearest::after_attack(const UnitState& unit) {
  const d20::Combatant& stats = as_ordered(unit);
  Action action{unit.id, unit.may_step ? Deed::step : Deed::wait, unit.facing, unit.tile};
  if (unit.may_step) {
    const UnitState* const target = board_.enemy_at(step(unit.tile, unit.facing), unit.side);
    if (target != nullptr && target->stands() && wheels_away(stats, as_ordered(*target))) {
      action.to = away_from(target->tile, unit, board_.setup().combat.cavalry_step,
                            std::numeric_limits<int>::max());
    }
  } else if (unit.engaged == 0 && !unit.is_rooted && skirmishes(stats, false) &&
             !board_.standing(enemy_of(unit.side)).empty()) {
    const UnitState& threat = *nearest_enemy(unit, unit.tile, false);
    const int spare = blows_.reach_against(unit, threat) - distance(unit.tile, threat.tile);
    action.to = away_from(threat.tile, unit, std::min(board_.movement(unit), spare),
                          room_behind(unit, board_));
  }
  return action;
}

// The furthest tile in a straight line that has no enemy beside it. Of equals it takes the way
// home, where there is most room.
Tile Nearest::away_from(Tile threat, const UnitState& unit, int movement, int room) {
  const std::array<Direction, 4>& ways = board_.ways(unit.side);
  Tile best = unit.tile;
  for (auto way = ways.rbegin(); way != ways.rend(); ++way) {
    if (progress(unit.tile, threat, *way) > 0) continue;
    for (int tiles = *way == ways.back() ? std::min(movement, room) : movement;
         tiles > distance(unit.tile, best); --tiles) {
      const Tile tile = step(unit.tile, *way, tiles);
      if (board_.setup().ground.contains(tile) && !board_.is_beside_enemy(tile, unit.side) &&
          paths_.reaches(unit, tile, movement))
        best = tile;
    }
  }
  return best;
}

std::optional<int> Nearest::way_to(const UnitState& quarry, const UnitState& unit, bool to_shoot) {
  const int reach =
      to_shoot ? blows_.reach_against(unit, quarry) - board_.range_from(unit.tile) : 1;
  const std::optional<Tile> objective =
      to_shoot ? std::nullopt : board_.setup().objective_for(unit.side);
  if (const auto need = to_shoot && needs_sight(unit, board_) && reach == board_.stats(unit).reach
                            ? ways_.to_vantage(unit)
                            : std::nullopt)
    return need;
  if (const auto need = objective ? std::nullopt : ways_.straight(unit, {quarry.tile, reach}))
    return need;
  goals_.clear();
  if (objective) goals_.push_back({*objective, 0});
  for (const UnitState* enemy : board_.standing(enemy_of(unit.side))) {
    if (!to_shoot || board_.can_shoot_at(unit, *enemy)) goals_.push_back({enemy->tile, reach});
  }
  return ways_.to_any(unit, goals_);
}

Ways::Step Nearest::furthest_stop(const UnitState& unit, int movement) const {
  Ways::Step stop{unit.tile, 0};
  for (const Ways::Step& next : ways_.steps()) {
    if (next.cost > movement) break;
    if (board_.can_stop(unit, next.tile)) stop = next;
  }
  return stop;
}

Action Nearest::close_in(const UnitState& unit, const UnitState& quarry, bool to_shoot) {
  using enum d20::Intent::Kind;
  const d20::Combatant& stats = as_ordered(unit);
  const bool is_unloaded = to_shoot && unit.conditions.unloaded;
  const Deed attack_by = to_shoot ? Deed::shoot : Deed::melee;
  if (const UnitState* const target =
          to_shoot && unit.has_move ? target_from(unit, unit.tile) : nullptr)
    return {unit.id, attack_by, unit.facing, unit.tile, target->tile};
  Action action{unit.id, Deed::wait, board_.toward(unit.side, unit.tile, quarry.tile), unit.tile};
  if (!unit.has_move) return action;

  const int movement = board_.movement(unit);
  const std::optional<int> need = stats.stance == Stance::hold || unit.is_rooted
                                      ? std::nullopt
                                      : way_to(quarry, unit, to_shoot);
  const d20::Intent intent = need.value_or(0) > 0 ? intent_of(stats, is_unloaded, *need, movement)
                                                  : d20::Intent{is_unloaded ? reload : hold};
  const auto [to, cost] = furthest_stop(unit, intent.tiles);
  action.to = to;
  action.facing = board_.toward(unit.side, action.to, quarry.tile);
  if (intent.kind == reload) action.deed = Deed::reload;
  if (intent.kind == hold && stats.braces && unit.engaged == 0) action.deed = Deed::brace;
  if (intent.kind == run && cost > 2 * movement) action.deed = Deed::run;
  if (intent.kind != advance_and_attack) return action;

  const UnitState* const target =
      to_shoot ? target_from(unit, action.to) : adjacent_enemy(unit, action.to);
  if (target == nullptr) return action;
  return {unit.id, attack_by, unit.facing, action.to, target->tile};
}

Action Nearest::choose_pursuit(const UnitState& routed) const {
  const unsigned able = who_may_pursue(routed, board_);
  const UnitState& first = *first_of(able, routed, board_);
  const bool is_safe = !board_.is_beside_enemy(routed.tile, first.side);
  return {first.id,   Deed::pursue, first.facing,
          first.tile, routed.tile,  static_cast<std::uint8_t>(is_safe ? able : 0)};
}

}  // namespace sandtable::detail::grid

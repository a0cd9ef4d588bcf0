#include "battle/grid/tactics.hpp"

#include <utility>

#include "battle/grid/targets.hpp"

namespace sandtable::detail::grid {

using d20::Intent;

namespace {

Pathfinder::Region enemies_of(const UnitState& unit, const Board& board) {
  const Tile first = board.standing(enemy_of(unit.side)).front()->tile;
  Pathfinder::Region region{first, first, 1, Pathfinder::unlimited};
  for (const UnitState* enemy : board.standing(enemy_of(unit.side))) {
    region.least = {std::min(region.least.x, enemy->tile.x),
                    std::min(region.least.y, enemy->tile.y)};
    region.most = {std::max(region.most.x, enemy->tile.x), std::max(region.most.y, enemy->tile.y)};
    region.floor = std::min(region.floor, aversion_to(*enemy, unit, board));
  }
  return region;
}

}  // namespace

Move::Kind Tactics::set_off(UnitState& unit, const Intent& intent) {
  if (intent.kind != Intent::Kind::run || unit.conditions.manning) return Move::Kind::advance;
  unit.conditions.running = unit.conditions.fatigued = true;
  return Move::Kind::run;
}

int Tactics::pace_of(const UnitState& unit, const Intent& intent) {
  return unit.conditions.manning ? std::min(intent.tiles, 2 * unit.movement()) : intent.tiles;
}

bool Tactics::is_screened(const UnitState& unit, Tile tile) const {
  SANDTABLE_ASSERT(line_);
  const Direction forward = board_.ways(unit.side).front();
  return progress({}, tile, forward) <= std::max(*line_ - 1, progress({}, unit.tile, forward)) &&
         board_.enemies_beside(tile, unit.side) == 0;
}

void Tactics::begin_battle() {
  std::ranges::fill(memories_, UnitMemory{});
  siegecraft_.begin_battle();
}

void Tactics::take_turn(UnitState& unit) {
  const int stirs = board_.stirs();
  if (is_held(unit)) {
    fight_on(unit);
  } else if (!siegecraft_.tend(unit) && !(unit.stats->shoots && take_aim(unit))) {
    close_in(unit);
  }
  if (unit.stands() && !unit.stats->shoots && !unit.is(UnitType::cavalry) &&
      board_.stirs() > stirs) {
    const int front = progress({}, unit.tile, board_.ways(unit.side).front());
    line_ = std::max(line_.value_or(front), front);
  }
}

bool Tactics::is_held(const UnitState& unit) const {
  // A shooter cannot shoot until even a broken enemy has left.
  if (unit.engaged == 0 || unit.stats->shoots) return unit.engaged != 0;
  return std::ranges::any_of(every<Direction>(), [&](Direction way) {
    return unit.is_engaged(way) && board_.at(step(unit.tile, way))->stands();
  });
}

bool Tactics::attackers_are_pinned(const UnitState& unit) const {
  return std::ranges::all_of(every<Direction>(), [&](Direction way) {
    return !unit.is_engaged(way) ||
           board_.at(step(unit.tile, way))->engaged != UnitState::bit(opposite(way));
  });
}

void Tactics::fight_on(UnitState& unit) {
  siegecraft_.let_go(unit);
  const std::optional<Direction> standing = melee_target(unit, board_);
  const Direction way = standing ? *standing : *melee_target(unit, board_, true);
  const bool is_helpless = unit.is(UnitType::ranged) || unit.is(UnitType::artillery);
  if (is_helpless && unit.params->doctrine != Doctrine::nearest && attackers_are_pinned(unit) &&
      quarry_of(unit) != nullptr &&
      referee_.back_away(unit, way, unit.movement(), Move::Kind::disengage))
    return;
  if (!unit.is(UnitType::artillery) && !break_off(unit)) referee_.attack(unit, way);
}

// A raider takes the parting attacks to get at a shooter.
bool Tactics::break_off(UnitState& unit) {
  if (unit.params->doctrine != Doctrine::raid || unit.stats->shoots ||
      unit.stats->stance == Stance::hold)
    return false;
  for (const UnitState* enemy : board_.standing(enemy_of(unit.side))) {
    if (enemy->stats->shoots && distance(unit.tile, enemy->tile) == 1) {
      referee_.attack(unit, board_.toward(unit, enemy->tile));
      return true;
    }
  }
  const auto beside_shooter = [&](Tile tile) {
    const bool suits =
        board_.can_stop(unit, tile) && std::ranges::any_of(every<Direction>(), [&](Direction way) {
          const UnitState* const enemy = board_.enemy_at(step(tile, way), unit.side);
          return enemy != nullptr && enemy->stands() && enemy->stats->shoots;
        });
    return suits ? 0 : Pathfinder::barred;
  };
  if (board_.shooters(enemy_of(unit.side)) == 0 ||
      !paths_.search(unit, unit.movement(), paths_.on_foot(unit), beside_shooter))
    return false;
  if (referee_.walk(unit, unit.movement())) {
    unit.conditions.charging = true;
    break_off(unit);
  }
  return true;
}

void Tactics::stand(UnitState& unit) {
  unit.conditions.braced = unit.stats->braces;
  if (unit.conditions.braced) board_.note({Move::Kind::brace, unit.id, unit.tile});
}

// A defender keeps to what it can strike this turn, until an enemy nears the objective or, with
// none to guard, it is shot at.
int Tactics::leash_of(const UnitState& unit) const {
  if (unit.params->doctrine != Doctrine::defend) return Pathfinder::unlimited;
  const Field& field = board_.setup().field;
  if (!field.objective)
    return shooter_upon(unit) != nullptr ? Pathfinder::unlimited : unit.movement();
  const bool is_threatened =
      unit.side == field.defender &&
      std::ranges::any_of(board_.standing(enemy_of(unit.side)), [&](const UnitState* enemy) {
        return distance(enemy->tile, *field.objective) <= enemy->stats->movement;
      });
  return is_threatened ? Pathfinder::unlimited : unit.movement();
}

const UnitState* Tactics::shooter_upon(const UnitState& unit) const {
  if (unit.health >= unit.began_with) return nullptr;
  for (const UnitState* enemy : board_.standing(enemy_of(unit.side))) {
    if (enemy->stats->shoots && distance(enemy->tile, unit.tile) <= enemy->stats->reach &&
        can_shoot_at(unit, *enemy, board_))
      return enemy;
  }
  return nullptr;
}

// With no way to the enemy, there is no sense in standing to be shot.
void Tactics::wait(UnitState& unit) {
  const Doctrine doctrine = unit.params->doctrine;
  const bool is_free = unit.stats->stance != Stance::hold && doctrine != Doctrine::defend &&
                       doctrine != Doctrine::nearest && !unit.conditions.manning;
  const UnitState* const shooter = is_free && unit.engaged == 0 ? shooter_upon(unit) : nullptr;
  if (shooter == nullptr || !referee_.back_away(unit, board_.toward(unit, shooter->tile),
                                                2 * unit.movement(), Move::Kind::step_back))
    stand(unit);
}

void Tactics::close_in(UnitState& unit) {
  if (unit.is(UnitType::artillery)) return;
  std::optional<int> need;
  if (board_.enemies_beside(unit.tile, unit.side) > 0 ||
      board_.objective_for(unit.side) == unit.tile) {
    need = 0;
  } else if (unit.stats->stance != Stance::hold) {
    need = way_to_melee(unit);
  }
  // With nobody standing to strike this turn, it cuts down a broken enemy.
  if (need.value_or(Pathfinder::unlimited) > unit.movement()) {
    if (const auto way = melee_target(unit, board_, true)) return referee_.attack(unit, *way);
  }
  if (!need) return wait(unit);

  const Intent intent = intent_of(*unit.stats, false, *need, unit.movement());
  const bool strikes =
      intent.kind == Intent::Kind::attack || intent.kind == Intent::Kind::advance_and_attack;
  // Cavalry that arrived with no blow to strike would lose its charge, and be mobbed if it outran
  // its foot. It draws rein only once
  // in a row, or a skirmisher could keep it off for ever.
  const bool is_wary = !strikes && unit.is(UnitType::cavalry) &&
                       unit.params->doctrine != Doctrine::nearest && board_.units().size() > 2;
  const bool keeps_pace = is_wary && line_ && unit.params->doctrine == Doctrine::combined;
  const int short_of_them = *need - unit.movement() * 3 / 4;
  bool& draws_rein = memory_of(unit).drew_rein;
  draws_rein = is_wary && !draws_rein && short_of_them < intent.tiles;
  const bool has_moved =
      *need > 0 &&
      referee_.walk(unit, draws_rein ? short_of_them : pace_of(unit, intent), set_off(unit, intent),
                    [&](Tile tile) { return !keeps_pace || is_screened(unit, tile); });
  if (!strikes) return;
  const std::optional<Direction> way = melee_target(unit, board_);
  if (!way) return;
  unit.conditions.charging = has_moved;
  referee_.attack(unit, *way);
}

std::optional<int> Tactics::way_to_melee(const UnitState& unit) {
  if (memory_of(unit).barred_at == board_.openings()) return std::nullopt;
  const int leash = leash_of(unit);
  const UnitState* best = nullptr;
  int least = Pathfinder::unlimited;
  int nearest = Pathfinder::unlimited;
  for (const UnitState* enemy : board_.standing(enemy_of(unit.side))) {
    const int tiles = distance(unit.tile, enemy->tile);
    nearest = std::min(nearest, tiles);
    if (tiles >= least) continue;
    const int rank = tiles + aversion_to(*enemy, unit, board_);
    if (rank >= least) continue;
    least = rank;
    best = enemy;
  }
  if (nearest - 1 > leash) return std::nullopt;

  if (!board_.objective_for(unit.side)) {
    if (const std::optional<int> need = straight_way_to(*best, unit); need && *need <= leash)
      return need;
  }

  const auto need = paths_.search(
      unit, leash, paths_.on_foot(unit), [&](Tile tile) { return aversion_at(tile, unit); },
      board_.setup().field.objective ? Pathfinder::anywhere : enemies_of(unit, board_));
  if (!need && leash == Pathfinder::unlimited) memory_of(unit).barred_at = board_.openings();
  return need;
}

// A side that the enemy does not face draws no retaliation, and is best if this move reaches it.
std::optional<int> Tactics::straight_way_to(const UnitState& enemy, const UnitState& unit) {
  const bool seeks_flank = unit.params->doctrine != Doctrine::nearest;
  std::optional<Tile> nearest;
  for (const Direction way : board_.ways(unit.side)) {
    const Tile tile = step(enemy.tile, way);
    if (!board_.can_stop(unit, tile)) continue;
    const int tiles = distance(unit.tile, tile);
    if (seeks_flank && tiles <= unit.movement() && !enemy.faces(way) &&
        board_.enemies_beside(tile, unit.side) == 1) {
      if (const auto need = paths_.straight(unit, tile)) return need;
    }
    if (!nearest || tiles < distance(unit.tile, *nearest)) nearest = tile;
  }
  return nearest ? paths_.straight(unit, *nearest) : std::nullopt;
}

int Tactics::aversion_at(Tile tile, const UnitState& unit) const {
  if (!board_.has_footing(tile, unit.side) || board_.enemy_at(tile, unit.side) != nullptr)
    return Pathfinder::barred;
  const bool is_free = board_.can_stop(unit, tile);
  if (is_free && board_.objective_for(unit.side) == tile) return 0;
  int least = Pathfinder::unlimited;
  for (const Direction way : every<Direction>()) {
    const UnitState* const enemy = board_.enemy_at(step(tile, way), unit.side);
    if (enemy == nullptr || !enemy->stands()) continue;
    const bool is_intruder = board_.objective_for(enemy->side) == enemy->tile;
    least = std::min(least, is_intruder ? 0 : aversion_to(*enemy, unit, board_));
  }
  if (least == Pathfinder::unlimited) return Pathfinder::barred;
  return least + (is_free ? 0 : Pathfinder::patience);
}

}  // namespace sandtable::detail::grid

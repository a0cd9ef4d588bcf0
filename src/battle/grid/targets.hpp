#pragma once

#include "battle/grid/board.hpp"

// Whom a unit would most like to attack. These weights are the doctrines' judgement, and no rules.
namespace sandtable::detail::grid {

/// How many tiles further a unit would go to attack the best target rather than this one.
inline int aversion_to(const UnitState& enemy, const UnitState& unit, const Board& board) {
  const Doctrine doctrine = unit.params->doctrine;
  if (doctrine == Doctrine::nearest) return 0;
  const bool rides = unit.is(UnitType::cavalry);
  int aversion = (enemy.engaged != 0 ? 0 : 1) + (enemy.is_diminished() ? 0 : 1);
  if (!enemy.stats->shoots && board.shooters(enemy.side) > 0) {
    aversion += doctrine == Doctrine::raid ? 20 : rides ? 6 : 0;
  }
  return aversion + (rides && enemy.conditions.braced ? 3 : 0);
}

inline bool can_shoot_at(const UnitState& enemy, const UnitState& unit, const Board& board) {
  return (board.terrain(enemy.tile) != Terrain::cover || unit.ignores_cover) &&
         (unit.params->besieges || !enemy.is_behind_gear());
}

/// What a shot is worth, in points of attack bonus times the shooter's increment.
inline int worth_of_shot(const UnitState& enemy, const UnitState& unit, int tiles,
                         const Board& board) {
  if (unit.params->doctrine == Doctrine::nearest) return -tiles;
  // Any damage to a diminished unit makes it check morale.
  int worth = enemy.is_diminished()
                  ? 8
                  : 4 * (enemy.stats->health - enemy.health) / (enemy.stats->diminished_at + 1);
  if (unit.params->stats->against(*enemy.params->stats).shot_damage.hit == 0) worth -= 30;
  if (enemy.stats->shoots) worth += unit.params->doctrine == Doctrine::raid ? 10 : 2;
  // Artillery ignores defense, but its misses land on friends.
  worth -= !unit.is(UnitType::artillery) ? enemy.stats->defense_against_shots
           : enemy.engaged != 0          ? 6
                                         : 0;
  return worth * std::max(1, unit.stats->increment) + board.setup().combat.range_penalty * tiles;
}

/// The way to the adjacent enemy that it would attack, if there is one.
inline std::optional<Direction> melee_target(const UnitState& unit, const Board& board,
                                             bool broken_too = false) {
  std::optional<Direction> best;
  int least = 0;
  for (const Direction way : board.ways(unit.side)) {
    const UnitState* const enemy = board.enemy_at(step(unit.tile, way), unit.side);
    if (enemy == nullptr || (!enemy->stands() && !broken_too)) continue;
    int rank = unit.is_engaged(way) ? 0 : 1;
    if (unit.params->doctrine != Doctrine::nearest) {
      rank +=
          2 * (enemy->health - enemy->stats->diminished_at) + (enemy->faces(opposite(way)) ? 8 : 0);
    }
    if (best && rank >= least) continue;
    best = way;
    least = rank;
  }
  return best;
}

}  // namespace sandtable::detail::grid

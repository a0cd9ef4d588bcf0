#pragma once

#include "base/limits.hpp"
#include "battle/grid/board.hpp"
#include "rules/d20/aim.hpp"

// Whom a unit would most like to attack. These weights are the doctrines' judgement, and no rules.
namespace sandtable::detail::grid {

/// How many tiles further a unit would go to attack the best target rather than this one.
inline int aversion_to(const UnitState& enemy, const UnitState& unit, const Board& board) {
  const Doctrine doctrine = unit.doctrine;
  if (doctrine == Doctrine::nearest) return 0;
  const bool rides = unit.is(UnitType::cavalry);
  int aversion = (enemy.engaged != 0 ? 0 : 1) + (enemy.is_diminished() ? 0 : 1);
  if (!enemy.stats->shoots && board.shooters(enemy.side) > 0) {
    aversion += doctrine == Doctrine::raid ? 20 : rides ? 6 : 0;
  }
  return aversion + (rides && enemy.conditions.braced ? 3 : 0);
}

/// What 20 melee blows would do, one with each face of the die. It leaves effects out.
inline int damage_of_all_faces(const UnitState& striker, const UnitState& target,
                               const Board& board) {
  const d20::Blow blow =
      aim(board.setup().combat, board.setup().damage,
          d20::Situation{d20::Attack::melee,
                         {striker.arms->against(*target.arms), striker.conditions, true},
                         {*target.stats, target.conditions, true}});
  int sum = 0;
  for (int face = 1; face <= 20; ++face)
    sum += strike(blow, D20Faces<int>{face, 20, face}, striker.health, target.health).damage;
  return sum;
}

inline bool has_the_better_of(const UnitState& enemy, const UnitState& unit, const Board& board) {
  return damage_of_all_faces(unit, enemy, board) >= damage_of_all_faces(enemy, unit, board);
}

/// False for a ranged unit that would take more by the retaliation than it dealt.
inline bool is_worth_striking(Direction way, const UnitState& unit, const Board& board) {
  if (!unit.is(UnitType::ranged) || board.setup().is_a_duel()) return true;
  const UnitState& enemy = *board.at(step(unit.tile, way));
  return !enemy.would_retaliate(opposite(way)) || has_the_better_of(enemy, unit, board);
}

/// The nearest standing enemy, where one that has to come to it counts for more than a shooter.
inline const UnitState& threat_to(const UnitState& unit, const Board& board) {
  constexpr int less_pressing = 8;
  return *std::ranges::min(board.standing(enemy_of(unit.side)), {}, [&](const UnitState* enemy) {
    return distance(unit.tile, enemy->tile) + (enemy->stats->shoots ? less_pressing : 0);
  });
}

/// An enemy that has it within reach, and can harm it.
inline const UnitState* shooter_upon(const UnitState& unit, Tile tile, const Board& board) {
  if (board.shooters(enemy_of(unit.side)) == 0) return nullptr;
  for (const UnitState* enemy : board.standing(enemy_of(unit.side))) {
    if (enemy->stats->shoots && enemy->engaged == 0 &&
        distance(enemy->tile, tile) <= enemy->stats->reach &&
        (tile == unit.tile ? board.can_shoot_at(*enemy, unit)
                           : !board.is_hidden_from(*enemy, tile)) &&
        enemy->arms->against(*unit.arms).shot_damage.natural_20 > 0)
      return enemy;
  }
  return nullptr;
}

/// What a shot is worth, in points of attack bonus times the shooter's increment.
inline int worth_of_shot(const UnitState& enemy, const UnitState& unit, int tiles,
                         const Board& board) {
  if (unit.doctrine == Doctrine::nearest) return -tiles;
  // Any damage to a diminished unit makes it check morale.
  int worth = enemy.is_diminished()
                  ? 8
                  : 4 * (enemy.stats->health - enemy.health) / (enemy.stats->diminished_at + 1);
  if (unit.arms->against(*enemy.arms).shot_damage.hit == 0) worth -= 30;
  if (enemy.stats->shoots) worth += unit.doctrine == Doctrine::raid ? 10 : 2;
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
    if (unit.doctrine != Doctrine::nearest) {
      rank +=
          2 * (enemy->health - enemy->stats->diminished_at) + (enemy->faces(opposite(way)) ? 8 : 0);
    }
    if (unit.doctrine == Doctrine::raid && enemy->stats->shoots) rank -= 4 * limits::health;
    if (best && rank >= least) continue;
    best = way;
    least = rank;
  }
  return best;
}

}  // namespace sandtable::detail::grid

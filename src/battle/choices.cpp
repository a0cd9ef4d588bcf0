#include "battle/choices.hpp"

#include <algorithm>

#include "rules/systems.hpp"

namespace sandtable::detail {

std::vector<Stance> stances_for(UnitType type, System system) {
  using enum Stance;
  if (!facts_of(system).has_tiles) return {advance};
  if (type == UnitType::artillery) return {advance, hold};
  if (type == UnitType::hybrid) return {advance, run, skirmish, assault, hold};
  if (type == UnitType::ranged) return {advance, run, skirmish, hold};
  return {advance, run, hold};
}

std::vector<Doctrine> doctrines_for(UnitType type, System system) {
  using enum Doctrine;
  if (facts_of(system).has_tiles) return {combined, nearest, defend, raid};
  if (is_shooter(type)) return {combined, nearest};
  return {combined, nearest, raid};
}

double merit_for(Side side, const BattleEnding& ending) {
  const auto share_lost = [&](Side of) {
    return ending.lost[of] / std::max(1.0, 1.0 * (ending.lost[of] + ending.left[of]));
  };
  const bool is_beaten = ending.outcome == win_for(enemy_of(side));
  const double score = ending.outcome == win_for(side) ? 1 : is_beaten ? 0 : 0.5;
  return score + weight_of_losses * (share_lost(enemy_of(side)) - share_lost(side));
}

}  // namespace sandtable::detail

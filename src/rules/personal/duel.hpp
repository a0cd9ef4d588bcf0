#pragma once

#include <algorithm>

#include "rules/ending.hpp"
#include "sandtable/rules/fighter.hpp"
#include "sandtable/rules/tables.hpp"

// Personal combat. The sampler, the exact solver and the replay all call `lands` and `wound`.
namespace sandtable::detail::personal {

/// A fighter against one particular enemy. Its aim never changes, so its enemy's ruins are all of
/// one part.
struct Combatant {
  int health = 0;
  int edge = 0;          ///< OV and aim, less the enemy's DV.
  Dice damage;           ///< With the enemy's AV taken off.
  int ruins_above = 0;   ///< A blow of its own that does more than this ruins the part.
  int ruins_to_win = 0;  ///< 0 without hit locations.
  int ruin_ov = 0;       ///< What each ruin that it causes adds to the enemy's OV,
  int ruin_dv = 0;       ///< and to its DV.

  auto operator<=>(const Combatant&) const = default;
};

/// A personal combat in plain integers. Two equal ones have the same odds.
struct Duel {
  BySide<Combatant> fighters{};
  First first = First::random;
  int max_rounds = 0;

  auto operator<=>(const Duel&) const = default;
};

Duel make_duel(const Rules& rules, const Fighter& a, const Fighter& b, First first);

/// How many parts of each fighter are ruined.
using Ruins = BySide<int>;

/// What the ruins add to the striker's OV, and to its target's DV.
constexpr int ov_from_ruins(const Duel& duel, Side striker, const Ruins& ruins) {
  return ruins[striker] * duel.fighters[enemy_of(striker)].ruin_ov;
}
constexpr int dv_from_ruins(const Duel& duel, Side striker, const Ruins& ruins) {
  return ruins[enemy_of(striker)] * duel.fighters[striker].ruin_dv;
}

constexpr bool lands(const Duel& duel, Side striker, const Ruins& ruins, int roll) {
  return roll + duel.fighters[striker].edge + ov_from_ruins(duel, striker, ruins) >=
         dv_from_ruins(duel, striker, ruins);
}

struct Wound {
  int damage;
  bool ruins;
};

/// `roll` is the sum of the damage dice alone.
constexpr Wound wound(const Combatant& striker, int roll) {
  const int damage = std::max(0, roll + striker.damage.bonus);
  return {damage, striker.ruins_to_win > 0 && damage > std::max(0, striker.ruins_above)};
}

constexpr bool is_out(const Combatant& enemy, int health, int ruins) {
  return health <= 0 || (enemy.ruins_to_win > 0 && ruins >= enemy.ruins_to_win);
}

/// One blow as it was rolled.
struct Exchange {
  int round;
  Side striker;
  Ruins ruins;  ///< Before it, as is the target's health.
  int health;
  int roll;
  bool landed;
  int damage_roll;
  Wound wound;
};

/// Plays one combat. `die(sides)` rolls one die, and `record(exchange)` sees every blow.
template <class Die, class Record>
Ending fight(const Duel& duel, Side leader, Die die, Record record) {
  const BySide<int> full{{duel.fighters[Side::a].health, duel.fighters[Side::b].health}};
  BySide<int> health = full;
  Ruins ruins{};
  const auto roll = [&](int count, int sides) {
    int sum = 0;
    while (count-- > 0) sum += die(sides);
    return sum;
  };
  for (int round = 1; round <= duel.max_rounds; ++round) {
    for (const Side side : {leader, enemy_of(leader)}) {
      const Combatant& striker = duel.fighters[side];
      const Side target = enemy_of(side);
      Exchange blow{round, side, ruins, health[target], roll(3, 6)};
      blow.landed = lands(duel, side, ruins, blow.roll);
      if (blow.landed) {
        blow.damage_roll = roll(striker.damage.count, striker.damage.sides);
        blow.wound = wound(striker, blow.damage_roll);
      }
      record(blow);
      health[target] -= std::min(blow.wound.damage, blow.health);
      ruins[target] += blow.wound.ruins ? 1 : 0;
      if (is_out(striker, blow.health - blow.wound.damage, ruins[target]))
        return ending_with(win_for(side), round, full, health);
    }
  }
  return ending_with(Outcome::stalemate, duel.max_rounds, full, health);
}

/// A combat with all its blows, for a replay.
struct Fight {
  Duel duel;
  Side leader;
  std::vector<Exchange> events;
  Ending ending;
};

}  // namespace sandtable::detail::personal

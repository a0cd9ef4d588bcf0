#pragma once

#include <compare>

#include "rules/modifiers.hpp"
#include "rules/us3d6/clash.hpp"
#include "sandtable/rules/terms.hpp"
#include "sandtable/rules/unit.hpp"

namespace sandtable::detail::us3d6 {

/// The three kinds of round, in the order in which they come.
enum class Phase : std::uint8_t { volley, first_melee, melee };

/// What the 3d6 rules ask of a unit.
struct UnitStats {
  int strength = 0;  ///< When the fight begins.
  UnitType type = UnitType::infantry;
  int leadership = 0;
  bool charging = false;
  bool pikes = false;
  bool formation = false;
};

UnitStats stats_of(const Unit& unit);

/// A unit as it fights one particular enemy.
struct Combatant {
  int strength = 0;
  bool shoots = false;
  bool halves = false;  ///< It is a ranged or artillery unit.
  int leadership = 0;
  int angle_bonus = 0;    ///< In the first melee round.
  int cavalry_bonus = 0;  ///< In later melee rounds.
  int first_cavalry_bonus = 0;
  int charge_bonus = 0;

  auto operator<=>(const Combatant&) const = default;
};

/// Both units of a pair, where side a strikes at this angle.
BySide<Combatant> combatants(const Us3d6Rules& rules, const UnitStats& a, const UnitStats& b,
                             Angle angle);

struct Switches {
  bool winning_target_loses = false;
  MissileHalving missile_halving = MissileHalving::wins;
  auto operator<=>(const Switches&) const = default;
};

LossTable loss_table(const Rows<LossRow>& rows);

/// A 3d6 match-up in plain integers. Two equal ones have the same odds.
struct Duel {
  BySide<Combatant> units{};
  int volleys = 0;
  int max_rounds = 0;
  Switches switches;
  LossTable losses;
  BySide<int> full{};  ///< Each unit's strength when unhurt.
  FightEffects effects;

  [[nodiscard]] BySide<int> strength_left() const {
    return {{units[Side::a].strength, units[Side::b].strength}};
  }

  std::strong_ordering operator<=>(const Duel&) const = default;
};

Duel make_duel(const Rules& rules, const Unit& a, const Unit& b, const Terms& terms);

/// Rounds count from 1.
constexpr Phase phase_of(int round, int volleys) {
  if (round <= volleys) return Phase::volley;
  return round == volleys + 1 ? Phase::first_melee : Phase::melee;
}

/// Sets `counted` to each unit's effects that count in a round between them.
void count_in_round(const FightEffects& fight, Phase phase, Bearer a, Bearer b,
                    BySide<EffectList>& counted);

Round round_in(const BySide<Combatant>& units, Switches switches, Phase phase,
               const BySide<EffectList>& counted = {}, BySide<Modifiers>* itemised = nullptr);

/// A duel's rounds, one after another. No die bears on which effects count in each.
class Rounds {
 public:
  explicit Rounds(const Duel& duel) : duel_(duel) {}

  Round next(BySide<Modifiers>* itemised = nullptr);

 private:
  const Duel& duel_;
  int number_ = 0;
  BySide<Timers> timers_{};
  BySide<EffectList> counted_{};
};

/// All of a flowchart but its list, which a GPU gets apart.
struct FlowchartStart {
  BySide<std::int16_t> strength{};
  int volleys = 0;
  int max_rounds = 0;
  std::array<Round, 3> rounds;
  LossTable losses;
  bool has_edges = false;

  [[nodiscard]] SANDTABLE_INLINE Round round(int number, const std::int16_t* edges) const {
    Round round = rounds[static_cast<std::size_t>(phase_of(number, volleys))];
    if (has_edges) round.edge = edges[number - 1];
    return round;
  }
};

/// A duel with its three kinds of round worked out once for all trials.
struct Flowchart : FlowchartStart {
  std::vector<std::int16_t> edges;  ///< Of every round in turn, if there are effects.
};

Flowchart flowchart_of(const Duel& duel);

}  // namespace sandtable::detail::us3d6

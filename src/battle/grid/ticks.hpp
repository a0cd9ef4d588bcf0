#pragma once

#include <algorithm>
#include <functional>
#include <vector>

#include "battle/grid/blows.hpp"
#include "battle/grid/dice.hpp"

namespace sandtable::detail::grid {

/// Carries out what effects do to units besides changing blows: as a turn begins, on a trigger, or
/// by a power. One unit's fall may bring on another's.
class Ticks {
 public:
  Ticks(Board& board, Blows& blows, Dice& dice) : board_(board), blows_(blows), dice_(dice) {}

  /// It leaves in `counted` those that have passed their toss.
  void begin_turn(UnitState& unit, EffectList& counted);
  /// Before an attack, or after a blow.
  void set_off(d20::Occasions occasions, UnitState& striker, UnitState& target, Manner manner);
  /// For a trigger that has nothing to do with a blow. `other` may be null.
  void set_off(Occasion occasion, UnitState& owner, UnitState* other);
  /// Who takes a blow that is aimed at the target: a unit that shields it, or else itself.
  UnitState& taker_of_blow(const UnitState& striker, UnitState& target, Manner manner);
  /// `picked` may be null.
  void use_power(UnitState& owner, std::size_t number, const UnitState* picked);
  /// For a unit that has no health left, or has failed a morale check. `by` may be null.
  void take_out(UnitState& unit, UnitState* by);

 private:
  struct Toss {
    d20::Tossed tossed;
    std::vector<d20::TossedDie> dice;
  };

  Toss toss_for(const UnitState& unit, EffectList& counted);
  /// `by` is the other unit in it, and may be null.
  void befall(UnitState& unit, EffectSpan counted, const Toss& toss, UnitState* by,
              bool begins_turn = false);
  /// What is left of so much damage, once the unit's effects and armor have had their say.
  int damage_left(int damage, UnitState& unit, const UnitState& by);
  void take_damage_from(const UnitState& by, UnitState& unit);
  void check_morale_after_damage(UnitState& unit, UnitState* by);
  void summon(EffectSpan counted, const UnitState& unit, const UnitState* by);
  void push(UnitState& unit, const UnitState& by, int tiles);
  /// The owner's effects for a trigger that follows no blow: those for itself, or those for the
  /// other.
  EffectList count_for(Occasion occasion, const UnitState& owner, const UnitState* other,
                       bool for_other);
  bool revives(UnitState& unit, UnitState* by);
  /// Of those that one of these bursts may pick, the one with the least share of its health.
  const UnitState* pick_for(EffectSpan bursts, const UnitState& owner);
  /// `of_blow` are the states that a blow gives both its ends.
  void send(UnitState& owner, const std::function<bool(const CodedEffect&)>& is_sent,
            const UnitState* picked = nullptr, States of_blow = 0);
  Timers& timers_of(const UnitState& unit) {
    return board_.state().timers[static_cast<std::size_t>(unit.id)];
  }
  /// Nothing more happens once a side has lost, so two sides never lose at once.
  [[nodiscard]] bool can_happen_to(const UnitState& unit) const {
    return (unit.stands() || unit.is_broken()) && !board_.is_beaten(Side::a) &&
           !board_.is_beaten(Side::b);
  }

  Board& board_;
  Blows& blows_;
  Dice& dice_;
};

/// Takes health from a unit, and credits it to an enemy that has dealt it.
inline void wound(UnitState& unit, UnitState& striker, int health_left) {
  if (striker.side != unit.side) striker.dealt += std::max(0, unit.health - health_left);
  unit.health = health_left;
}

}  // namespace sandtable::detail::grid

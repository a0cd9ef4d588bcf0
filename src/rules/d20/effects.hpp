#pragma once

#include "rules/d20/duel.hpp"
#include "rules/d20/toss.hpp"
#include "rules/d20/turn_state.hpp"
#include "rules/effects/counting.hpp"

// When effects count in d20, and what they leave behind. A *tick* is what they do to one unit as
// its turn begins or after a blow, such as bleeding and healing.
namespace sandtable::detail::d20 {

/// The states that a duel and a battle both know of.
constexpr States states_of(const Conditions& conditions, bool is_engaged, bool is_diminished) {
  return state_if(State::diminished, is_diminished) | state_if(State::engaged, is_engaged) |
         state_if(State::braced, conditions.braced) |
         state_if(State::charging, conditions.charging);
}

Bearer bearer_in(const Duel& duel, const TurnState& turn, Side side, bool is_diminished);

/// The two units of a blow, which it has told what kind it is.
struct Opponents {
  Opponents(Attack attack, int distance, const Bearer& striking, const Bearer& struck);

  Attack kind;
  Bearer striker, target;
};

/// Sets `counted` to both units' effects that count in a blow.
void count_in_blow(const FightEffects& fight, const Opponents& units, bool is_extra,
                   EffectList& counted);

/// A bit for each Occasion.
using Occasions = std::uint32_t;

constexpr Occasions occasion_if(Occasion occasion, bool holds = true) {
  return holds ? 1U << static_cast<unsigned>(occasion) : 0;
}

constexpr Occasions occasions_after_blow(bool hit) {
  using enum Occasion;
  return occasion_if(has_struck) | occasion_if(hit ? has_hit : has_missed) |
         occasion_if(hit ? was_hit : was_missed);
}

/// Sets it to those of both that are set off on these occasions, and happen to one of the two.
void count_triggered(const FightEffects& fight, const Opponents& units, Occasions occasions,
                     Aftermath whose, EffectList& counted);

/// How far off it can shoot that target, which is its `reach` unless some effect surely bars that.
int reach_left(const FightEffects& fight, Bearer shooter, Bearer target, int reach);

/// The same for the blow or tick that is due in a duel.
void count_due(const Duel& duel, const TurnState& turn, BySide<bool> is_diminished,
               EffectList& counted);

// Whether it has a tick, or a toss before what is due, whoever is diminished.
bool may_tick(const Duel& duel, const TurnState& turn);
bool may_toss(const Duel& duel, const TurnState& turn);

/// Spends the effects that counted, and inflicts what a wound inflicts. As a turn begins, the unit
/// is the striker.
void settle(EffectSpan counted, bool has_wounded, Timers& striker, Timers& target);

/// Spends only those that have stopped an attack. False if there are none.
bool settle_lost_attack(EffectSpan counted, Timers& striker, Timers& target);

/// Whether the target retaliates before the attack, if it can retaliate at all.
bool is_forestalled(EffectSpan counted);

/// Gives a unit what it gains and regains in a tick, and takes what it is cured of.
void gain_qualities(EffectSpan counted, Timers& timers);

/// The sum of those of one kind, which is an amount of health, with what their dice have come to.
std::int16_t health_from(EffectSpan counted, EffectKind kind, int rolled = 0);

/// What pursuit takes from a duel's unit that fails a morale check, which is nothing unless it
/// shatters in a melee.
std::int16_t pursuit_of(const Duel& duel, const TurnState& turn, Side side);

/// What a unit has in a turn whose tick had these effects, or 0 if that is its `usual`.
int movement_after(EffectSpan counted, int usual);

/// A die of a toss, for a record that outlives its fight.
struct DieRecord {
  CodedEffect effect;
  int sides, at_most, face;
  bool is_check;
};

/// A tick as it happened, or one unit's part in the toss before a blow.
struct TickRecord {
  int round;
  Side side;
  int health_before;
  int health;
  std::vector<CodedEffect> effects;
  std::vector<DieRecord> dice;
  bool begins_turn = true;
  int pursued_for = 0;  ///< Damage that comes after `health`.
  int suffered = 0;     ///< What its defenses have left of that.

  /// Healing at full health is not worth telling, unless it spends something.
  [[nodiscard]] bool is_worth_telling() const;
};

std::vector<DieRecord> records_of(std::span<const TossedDie> dice);

/// The striker's part as side a's, and the target's as side b's. `forestalled` is whether the
/// target does strike first.
BySide<TickRecord> records_of_toss(EffectSpan counted, std::span<const TossedDie> dice,
                                   bool forestalled);

/// Its face, or 0 if there is none.
int second_morale_die_in(std::span<const TossedDie> dice);

}  // namespace sandtable::detail::d20

#pragma once

#include "rules/d20/duel.hpp"
#include "rules/d20/turn_state.hpp"
#include "rules/effects/counting.hpp"

// When effects count in d20, and what they leave behind. A *tick* is what they do as a turn
// begins, such as bleeding and healing.
namespace sandtable::detail::d20 {

/// The states that a duel and a battle both know of.
constexpr States states_of(const Conditions& conditions, bool is_engaged, bool is_diminished) {
  return state_if(State::diminished, is_diminished) | state_if(State::engaged, is_engaged) |
         state_if(State::braced, conditions.braced) |
         state_if(State::charging, conditions.charging);
}

/// Sets `counted` to both units' effects that count in a blow.
void count_in_blow(const FightEffects& fight, Attack kind, bool is_extra, Bearer striker,
                   Bearer target, EffectList& counted);

/// The same for the blow or tick that is due in a duel.
void count_due(const Duel& duel, const TurnState& turn, BySide<bool> is_diminished,
               EffectList& counted);

/// Whether the acting unit has a tick, if it is diminished or if it is not.
bool may_tick(const Duel& duel, const TurnState& turn);

/// Spends the effects that counted, and inflicts what a wound inflicts. In a tick, the unit is the
/// striker.
void settle(EffectSpan counted, bool has_wounded, Timers& striker, Timers& target);

/// The sum of those of one kind, which is an amount of health.
std::int16_t health_from(EffectSpan counted, EffectKind kind);

/// What a unit has in a turn whose tick had these effects, or 0 if that is its `usual`.
int movement_after(EffectSpan counted, int usual);

/// A tick as it happened.
struct TickRecord {
  int round;
  Side side;
  int health_before;
  int health;
  std::vector<CodedEffect> effects;

  /// Healing at full health is not worth telling, unless it spends something.
  [[nodiscard]] bool is_worth_telling() const;
};

}  // namespace sandtable::detail::d20

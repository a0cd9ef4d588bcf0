#pragma once

#include <algorithm>
#include <compare>
#include <optional>
#include <string>
#include <vector>

#include "rules/d20/duel.hpp"
#include "rules/d20/effects.hpp"

// The part of a d20 duel that needs no dice: who moves where, and who attacks next. All it asks of
// a blow is its Result.

namespace sandtable::detail::d20 {

/// Something that a unit did without dice.
struct Move {
  enum class Kind : std::uint8_t { advance, run, reload, brace, hold, pinned, step_back, recover };
  Kind kind;
  Side side;
  int tiles;
  int distance;         ///< After the move.
  int round;            ///< Counted from the last blow, as the result of `play_on` is.
  std::string quality;  ///< That it recovers from.
};

/// What a unit that is not engaged does with its turn.
struct Intent {
  enum class Kind : std::uint8_t { attack, reload, hold, advance, advance_and_attack, run };
  Kind kind;
  int tiles = 0;
};

/// `need` is the movement that would bring its enemy within reach.
constexpr Intent intent_of(const Combatant& unit, bool unloaded, int need, int movement,
                           bool is_rooted = false) {
  using enum Intent::Kind;
  const bool holds = unit.stance == Stance::hold || is_rooted;
  if (need == 0) return {attack};
  if (unloaded) return {reload, holds ? 0 : std::min(need, movement)};
  if (holds) return {hold};
  if (unit.type == UnitType::artillery) return {advance, std::min(need, movement)};
  if (need <= movement) return {advance_and_attack, need};
  if (unit.stance == Stance::run && need > 2 * movement)
    return {run, std::min(need, movement * unit.run_multiple)};
  return {advance, std::min(need, 2 * movement)};
}

/// Whether it steps back after a shot from where it stands. Reloading takes the move that it needs.
constexpr bool skirmishes(const Combatant& unit, bool unloaded) {
  return !unloaded && unit.stance == Stance::skirmish && unit.shoots &&
         has_ranged_weapon(unit.type);
}

/// Whether it steps back after a melee attack that hits.
constexpr bool wheels_away(const Combatant& striker, const Combatant& target) {
  return striker.type == UnitType::cavalry && striker.stance != Stance::hold && !target.shoots;
}

/// Whether an attack leaves its striker charging.
constexpr bool is_charging_after(Attack kind, bool has_moved) {
  return kind == Attack::melee && has_moved;
}

enum class NextInAttack : std::uint8_t { extra_attack, retaliation, step_back, nothing };

/// The order of an attack: what follows its latest blow, of the things that are still to come.
constexpr NextInAttack next_in_attack(const D20Combat& rules, bool has_extra_attack,
                                      bool is_answered, bool steps_back) {
  if (has_extra_attack) return NextInAttack::extra_attack;
  if (is_answered && !(steps_back && rules.cavalry_escapes_retaliation))
    return NextInAttack::retaliation;
  return steps_back ? NextInAttack::step_back : NextInAttack::nothing;
}

/// Whether the target of an attack strikes back, if it stands, faces it and has not yet done so.
constexpr bool retaliates(Attack kind, const Combatant& target, const Conditions& conditions) {
  return kind == Attack::melee && target.type != UnitType::artillery && !conditions.pursuing;
}

/// The turn state before the first round.
TurnState opening(const Duel& duel, Side leader);

/// Whether a hit by the blow that is due may move its striker.
bool hit_moves_striker(const Duel& duel, const TurnState& turn);

/// Whether the blow that is due is of a melee attack which its target can answer.
bool can_be_answered(const Duel& duel, const TurnState& turn);

enum class Result : std::uint8_t { miss, harmless_hit, wound };

/// Plays on from the opening, or from a toss, blow or tick that both units survived and in which
/// `counted` counted, until the next is due. Returns how many rounds began on the way, or nothing
/// if none will ever be due.
std::optional<int> play_on(const Duel& duel, TurnState& turn, EffectSpan counted, Result result,
                           std::vector<Move>* moves = nullptr);

}  // namespace sandtable::detail::d20

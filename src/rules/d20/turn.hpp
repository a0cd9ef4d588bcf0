#pragma once

#include <algorithm>
#include <compare>
#include <optional>
#include <vector>

#include "rules/d20/duel.hpp"

// The part of a d20 duel that needs no dice: who moves where, and who attacks next. All it asks of
// a blow is whether it hit.

namespace sandtable::detail::d20 {

enum class Attack : std::uint8_t { none, shot, melee, retaliation, parting };

/// A unit's conditions, but for diminished, which follows from its health.
struct Conditions {
  bool unloaded = false;
  bool fatigued = false;
  bool manning = false;
  // These four last until its next turn.
  bool pursuing = false;
  bool running = false;
  bool charging = false;
  bool braced = false;

  void begin_turn() { pursuing = running = charging = braced = false; }
  auto operator<=>(const Conditions&) const = default;
};

/// Everything about a duel in progress but the round and the two healths.
struct Position {
  int distance = 0;
  bool engaged = false;
  Side leader = Side::a;  ///< Acts first in every round.
  Side acting = Side::a;  ///< Whose turn it is.
  Attack due = Attack::none;
  bool steps_back = false;  ///< The acting unit ends its turn with a step back.
  BySide<Conditions> conditions{};

  [[nodiscard]] Side striker() const {
    return due == Attack::retaliation ? enemy_of(acting) : acting;
  }
  auto operator<=>(const Position&) const = default;
};

/// Something that a unit did without dice.
struct Move {
  enum class Kind : std::uint8_t { advance, run, reload, brace, hold, pinned, step_back };
  Kind kind;
  Side side;
  int tiles;
  int distance;  ///< After the move.
  int round;     ///< Counted from the last blow, as the result of `play_to_next_blow` is.
};

/// What a unit that is not engaged does with its turn.
struct Intent {
  enum class Kind : std::uint8_t { attack, reload, hold, advance, advance_and_attack, run };
  Kind kind;
  int tiles = 0;
};

/// `need` is the movement that would bring its enemy within reach.
constexpr Intent intent_of(const Combatant& unit, bool unloaded, int need, int movement) {
  using enum Intent::Kind;
  const bool holds = unit.stance == Stance::hold;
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

/// The position before the first round.
Position opening(const Duel& duel, Side leader);

/// Whether it matters to the position if the blow that is due hits.
bool hit_moves_striker(const Duel& duel, const Position& position);

/// Plays on from the opening, or from a blow that both units survived, until a blow is due.
/// Returns how many rounds began on the way, or nothing if no blow will ever be due.
std::optional<int> play_to_next_blow(const Duel& duel, Position& position, bool hit,
                                     std::vector<Move>* moves = nullptr);

}  // namespace sandtable::detail::d20

#pragma once

#include <compare>
#include <cstdint>

#include "rules/effects/timers.hpp"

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
  bool charging = false;  ///< With the quality `charge` or without.
  bool braced = false;

  void run() { running = fatigued = true; }
  void begin_turn() { pursuing = running = charging = braced = false; }
  auto operator<=>(const Conditions&) const = default;
};

/// Everything about a duel in progress but the round and the two healths.
struct TurnState {
  int distance = 0;
  bool engaged = false;
  Side leader = Side::a;  ///< Acts first in every round.
  Side acting = Side::a;  ///< Whose turn it is.
  Attack due = Attack::none;
  bool steps_back = false;  ///< The acting unit ends its turn with a step back.
  BySide<Conditions> conditions{};

  bool is_tick_due = false;  ///< The acting unit is about to bleed or heal, and has not yet acted.
  bool is_extra = false;     ///< The blow that is due is an extra attack.
  bool is_rooted = false;    ///< The acting unit cannot move in this turn.
  bool is_unanswered = false;  ///< An effect has barred the retaliation to this attack.
  int movement = 0;            ///< The acting unit's in this turn, if effects have changed that.
  int extra_attacks = 0;       ///< Still to come after it.
  BySide<int> room{};          ///< How far a skirmisher can still step back, if that is limited.
  BySide<Timers> timers{};

  [[nodiscard]] bool has_something_due() const { return is_tick_due || due != Attack::none; }

  [[nodiscard]] Side striker() const {
    return due == Attack::retaliation ? enemy_of(acting) : acting;
  }
  auto operator<=>(const TurnState&) const = default;
};

}  // namespace sandtable::detail::d20

#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>

#include "rules/effects/counting.hpp"

namespace sandtable::detail::d20 {

enum class Attack : std::uint8_t { none, shot, melee, retaliation, parting };

/// A unit's conditions, but for diminished, which follows from its health.
struct Conditions {
  bool unloaded = false;
  bool fatigued = false;
  bool manning = false;
  // These five last until its next turn.
  bool pursuing = false;
  bool running = false;
  bool charging = false;  ///< With the quality `charge` or without.
  bool braced = false;
  std::uint8_t moved = 0;  ///< In tiles, up to the most that any effect asks about.

  void run() { running = fatigued = true; }
  void move(int tiles, int most_asked) {
    moved = static_cast<std::uint8_t>(std::min(moved + tiles, most_asked));
  }
  void begin_turn() {
    pursuing = running = charging = braced = false;
    moved = 0;
  }
  auto operator<=>(const Conditions&) const = default;
};

/// How the dice have fallen for the effects of one blow or tick.
struct Tossed {
  EffectList failed;
  int bled = 0;
  int healed = 0;
  int suffered = 0;

  void strike_out(EffectList& counted) const {
    for (const CodedEffect* effect : failed) std::erase(counted, effect);
  }
  std::strong_ordering operator<=>(const Tossed&) const = default;
};

/// Whose tick it is, of the two that may follow a blow.
enum class Aftermath : std::uint8_t { none, of_striker, of_target };

/// Everything about a duel in progress but the round and the two healths.
struct TurnState {
  int distance = 0;
  bool engaged = false;
  Side leader = Side::a;  ///< Acts first in every round.
  Side acting = Side::a;  ///< Whose turn it is.
  Attack due = Attack::none;
  bool steps_back = false;  ///< The acting unit ends its turn with a step back.
  BySide<Conditions> conditions{};

  bool is_tick_due = false;    ///< As a turn begins, or in the aftermath of the blow that is `due`.
  bool is_extra = false;       ///< The blow that is due is an extra attack.
  bool is_rooted = false;      ///< The acting unit cannot move in this turn.
  bool is_unanswered = false;  ///< An effect has barred the retaliation to this attack.
  int movement = 0;            ///< The acting unit's in this turn, if effects have changed that.
  int extra_attacks = 0;       ///< Still to come after it.
  BySide<int> room{};          ///< How far a skirmisher can still step back, if that is limited.
  BySide<Timers> timers{};
  bool is_early = false;  ///< The retaliation that is due comes before the attack.
  Aftermath aftermath = Aftermath::none;
  bool has_hit = false;      ///< In an aftermath.
  bool is_toss_due = false;  ///< It comes before the blow or tick that is due, and fills the next.
  Tossed tossed;

  [[nodiscard]] bool has_something_due() const { return is_tick_due || due != Attack::none; }

  [[nodiscard]] bool is_at_tick() const { return is_tick_due && !is_toss_due; }
  [[nodiscard]] Side ticked() const {
    return aftermath == Aftermath::of_target ? enemy_of(striker()) : striker();
  }
  [[nodiscard]] Side striker() const {
    return due == Attack::retaliation ? enemy_of(acting) : acting;
  }
  auto operator<=>(const TurnState&) const = default;
};

}  // namespace sandtable::detail::d20

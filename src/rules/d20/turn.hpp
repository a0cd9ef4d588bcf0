#pragma once

#include <compare>
#include <optional>
#include <vector>

#include "rules/d20/duel.hpp"

// The part of a d20 duel that needs no dice: who moves where, and who attacks next. All it asks of
// a blow is whether it hit.

namespace sandtable::detail::d20 {

enum class Attack : std::uint8_t { none, shot, melee, retaliation };

/// A unit's conditions, but for diminished, which follows from its health.
struct Bearing {
  bool unloaded = false;
  bool fatigued = false;
  // These three last until its next turn.
  bool running = false;
  bool charging = false;
  bool braced = false;

  auto operator<=>(const Bearing&) const = default;
};

/// Everything about a duel in progress but the round and the two healths.
struct Position {
  int distance = 0;
  bool engaged = false;
  Side leader = Side::a;  ///< Acts first in every round.
  Side acting = Side::a;  ///< Whose turn it is.
  Attack due = Attack::none;
  bool steps_back = false;  ///< The acting unit ends its turn with a step back.
  BySide<Bearing> bearing{};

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

/// The position before the first round.
Position opening(const Duel& duel, Side leader);

/// Whether it matters to the position if the blow that is due hits.
bool hit_moves_striker(const Duel& duel, const Position& position);

/// Plays on from the opening, or from a blow that both units survived, until a blow is due.
/// Returns how many rounds began on the way, or nothing if no blow will ever be due.
std::optional<int> play_to_next_blow(const Duel& duel, Position& position, bool hit,
                                     std::vector<Move>* moves = nullptr);

}  // namespace sandtable::detail::d20

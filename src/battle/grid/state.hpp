#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <type_traits>
#include <vector>

#include "battle/grid/deployment.hpp"
#include "battle/grid/kind.hpp"
#include "rules/d20/turn_state.hpp"

namespace sandtable::detail::grid {

struct UnitState {
  enum class Status : std::uint8_t {
    standing,
    broken,
    shattering,  ///< Its enemies have yet to say who pursues.
    gone,
    escaped,
    awaited  ///< It will arrive on its tile, or as near to that as it can.
  };

  Tile tile;
  std::int16_t id = 0;
  std::int16_t kind = 0;
  int health = 0;
  Side side = Side::a;
  Status status = Status::standing;
  Direction facing = Direction::north;
  std::uint8_t engaged = 0;  ///< A bit for each direction.
  d20::Conditions conditions;
  std::int8_t retaliations = 0;

  // What is left of its turn.
  bool has_move = false;
  bool has_action = false;
  std::int16_t movement = 0;  ///< If effects have changed it for this turn.
  bool may_step = false;      ///< It is cavalry, and has just hit.

  bool lets_go = false;  ///< It is manning its equipment only until its next turn.
  bool ignores_cover = false;
  bool is_rooted = false;          ///< It cannot move in this turn.
  bool is_unanswered = false;      ///< An effect has barred the retaliation to its latest attack.
  bool is_sure_of_answer = false;  ///< One has assured it.
  bool saw_combat = false;
  Fate fate = Fate::standing;
  /// Its equipment once that is on the field, or its abandoned engine.
  std::optional<Tile> gear_at;
  int gear_health = 0;
  Tile began_at;
  int began_with = 0;  ///< Health.
  int dealt = 0;
  Terrains footing;   ///< Its kind's.
  Terrains unslowed;  ///< Those whose cost it ignores.

  [[nodiscard]] bool stands() const { return status == Status::standing; }
  [[nodiscard]] bool is_broken() const { return status == Status::broken; }
  [[nodiscard]] bool is_on_field() const { return status < Status::gone; }
  [[nodiscard]] bool is_awaited() const { return status == Status::awaited; }
  [[nodiscard]] bool is_engaged(Direction way) const { return (engaged & bit_of(way)) != 0; }
  [[nodiscard]] bool is_fresh() const { return has_move && has_action; }
  [[nodiscard]] bool is_done() const { return !has_move && !has_action && !may_step; }
  [[nodiscard]] int moves_left() const { return (has_move ? 1 : 0) + (has_action ? 1 : 0); }

  void engage(Direction way) { engaged = static_cast<std::uint8_t>(engaged | bit_of(way)); }
  void end_turn() { has_move = has_action = may_step = false; }
};
static_assert(std::is_trivially_copyable_v<UnitState>);

/// How long a battle has gone since a unit fell or a structure was damaged. A round adds
/// `of_a_quiet_round`, or less if it had damage or a unit went further than a move.
namespace lull {
inline constexpr int of_a_busy_round = 2;
inline constexpr int of_a_quiet_round = 8;
/// From here on it makes no difference to any policy, so a round with no move in it is a standoff.
inline constexpr int longest = 24;
}  // namespace lull

/// All that there is to know of a d20 battle between two actions. It has no pointers, so a copy can
/// be loaded into any board of the same setup, and goes on as the original would.
struct BattleState {
  Opening opening;
  std::vector<UnitState> units;  ///< Side a's in its army's order, then side b's.
  std::vector<int> structures;   ///< The health of each of the setup's, or 0 once it is open.
  std::vector<Timers> timers;    ///< By unit, if the battle has effects.

  int round = 1;
  Side acting = Side::a;
  bool has_begun = false;  ///< That side's turn has: its units have bled and healed.
  int actor = nobody;      ///< The unit that is in the midst of its turn.
  int lull = 0;
  bool is_busy = false;  ///< This round has had damage or a march.
  std::optional<Outcome> outcome;

  // What tells one kind of stalemate from another.
  bool has_stirred = false;  ///< In this round, as is the next.
  bool has_ticked = false;
  bool has_struck = false;
  bool could_have_harmed = false;

  void shorten_lull(int by) {
    lull = std::max(0, lull - by);
    is_busy = true;
  }
};

/// Its equipment or its abandoned engine, unless that is wrecked or carried.
inline std::optional<Tile> gear_on_field(const UnitState& unit, const Kind& kind) {
  return unit.gear_health > 0 || kind.is(UnitType::artillery) ? unit.gear_at : std::nullopt;
}

}  // namespace sandtable::detail::grid

#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "battle/ending.hpp"
#include "battle/grid/setup.hpp"
#include "rules/d20/turn.hpp"

namespace sandtable::detail::grid {

inline constexpr int nobody = -1;

/// A unit on the field. It points only to its setup, which never changes.
struct UnitState {
  enum class Status : std::uint8_t { standing, broken, gone };

  const UnitParams* params = nullptr;
  const StatsByArmor* arms = nullptr;     ///< In its present stance.
  const d20::Combatant* stats = nullptr;  ///< For all but its damage, which depends on the target.
  int id = 0;
  Side side = Side::a;
  Doctrine doctrine = Doctrine::combined;
  Status status = Status::standing;
  Direction facing = Direction::north;
  std::uint8_t engaged = 0;  ///< A bit for each direction.
  Tile tile;
  int health = 0;
  int retaliations = 0;
  d20::Conditions conditions;
  bool lets_go = false;  ///< It is manning its equipment only until its next turn.
  /// Its equipment once that is on the field, or its abandoned engine.
  std::optional<Tile> gear_at;
  int gear_health = 0;
  Tile began_at;
  int began_with = 0;  ///< Health.
  bool ignores_cover = false;
  bool ignores_difficult = false;
  UnitEnding ending;

  [[nodiscard]] Orders orders() const { return {arms->stance, doctrine}; }
  void take(Orders orders) {
    arms = params->by_stance[orders.stance];
    stats = arms->by_armor.data();
    doctrine = orders.doctrine;
  }

  void engage(Direction way) { engaged = static_cast<std::uint8_t>(engaged | bit(way)); }

  [[nodiscard]] bool stands() const { return status == Status::standing; }
  [[nodiscard]] bool is_broken() const { return status == Status::broken; }
  [[nodiscard]] bool is_on_field() const { return status != Status::gone; }
  [[nodiscard]] bool is_diminished() const { return health <= stats->diminished_at; }
  [[nodiscard]] bool is(UnitType type) const { return stats->type == type; }
  [[nodiscard]] bool is_engaged(Direction way) const { return (engaged & bit(way)) != 0; }
  [[nodiscard]] bool faces(Direction way) const {
    return way == facing || (params->two_fronts && way == opposite(facing));
  }
  /// Against a melee attack from that way.
  [[nodiscard]] bool would_retaliate(Direction way) const {
    return stands() && retaliations > 0 && faces(way) &&
           retaliates(d20::Attack::melee, *stats, conditions);
  }
  [[nodiscard]] std::optional<Tile> gear_on_field() const {
    return gear_health > 0 || is(UnitType::artillery) ? gear_at : std::nullopt;
  }
  [[nodiscard]] bool is_behind_gear() const {
    return gear_health > 0 && params->equipment.covers && gear_at == tile;
  }
  [[nodiscard]] bool flies() const { return params->flies && !conditions.manning; }
  [[nodiscard]] int movement() const {
    return conditions.manning ? std::min(stats->movement, params->equipment.movement)
                              : stats->movement;
  }

  static unsigned bit(Direction way) { return 1U << static_cast<unsigned>(way); }
};

/// The unit whose turn it is, and what it has used of it.
struct Turn {
  int unit = nobody;
  bool has_used_move = false;  ///< By walking, or in another way.
  bool has_walked = false;
  bool has_acted = false;
  bool has_turned = false;  ///< An attack fixes its facing too.

  [[nodiscard]] bool is_fresh() const { return !has_used_move && !has_acted; }
};

/// All that there is to know of a d20 battle in progress. A copy can be loaded into any board of
/// the same setup, and goes on as the original would.
struct BattleState {
  Opening opening;
  std::vector<UnitState> units;  ///< Side a's in its army's order, then side b's.
  std::vector<int> structures;   ///< The health of each of the setup's, or 0 once it is open.
  std::vector<Timers> timers;    ///< By unit, if the battle has effects.

  int round = 1;
  Side acting = Side::a;
  std::size_t turns_begun = 0;  ///< By that side in this round.
  Turn turn;
  std::optional<Outcome> outcome;

  // What tells one kind of stalemate from another.
  bool has_stirred = false;  ///< In this round, as is the next.
  bool has_ticked = false;
  bool has_struck = false;
  bool could_have_harmed = false;
};

}  // namespace sandtable::detail::grid

#pragma once

#include <optional>
#include <vector>

#include "battle/grid/board.hpp"

namespace sandtable::detail::grid {

/// Runs each unit's timers, and shows effects what only a map has: allies, flanks and terrain.
/// Nothing here is called in a battle that has no effects.
class FieldEffects {
 public:
  explicit FieldEffects(Board& board);

  void begin_battle();

  /// Runs down the unit's timers. Returns the effects of its tick, which are now spent. Like the
  /// next, the result holds until the next call.
  EffectSpan begin_turn(UnitState& unit);

  EffectSpan count_in_blow(d20::Attack kind, bool is_extra, const UnitState& striker,
                           const UnitState& target);
  /// Once that blow has landed.
  void settle_blow(const UnitState& striker, const UnitState& target, bool has_wounded);

  /// Whether some unit on the field waits for a timer.
  [[nodiscard]] bool counts_down() const;

 private:
  Timers& timers_of(const UnitState& unit) {
    return board_.state().timers[static_cast<std::size_t>(unit.id)];
  }
  /// `from_allies` is filled, and the result points to it.
  Bearer bearer_of(const UnitState& unit, EffectList& from_allies);
  [[nodiscard]] bool flanks(const UnitState& unit, const UnitState& enemy) const;
  void see_what_it_ignores(UnitState& unit, const Bearer& bearer) const;

  Board& board_;
  const FightEffects& effects_;
  std::optional<Name> cover_, difficult_;
  BySide<std::vector<int>> givers_;  // The units that have effects for allies.
  EffectList counted_, for_striker_, for_target_;
};

}  // namespace sandtable::detail::grid

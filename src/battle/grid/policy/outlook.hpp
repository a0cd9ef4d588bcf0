#pragma once

#include "battle/grid/policy/lineup.hpp"
#include "battle/grid/policy/weights.hpp"

namespace sandtable::detail::grid {

/// How the battle looks to the unit that is about to choose, and how careful that makes it.
struct Outlook {
  Outlook() = default;
  Outlook(const UnitState& unit, const Weights& weights, const Board& board, const Lineup& lineup);

  Weight outshot = 0;  ///< From -1 to 1: the enemy's shots less its side's, as a share of all.
  Weight lead = 0;     ///< From -1 to 1: its side's threat less the enemy's, as a share of both.
  int outnumbered_by = 0;  ///< In units that have a weapon for melee.
  bool is_joined = false;  ///< Some friend is in a melee.
  bool wins_by_waiting = false;
  bool supports = false;  ///< Its use is in what it gives to allies, and it has some that fight.

  const Fears* fears = nullptr;
  Weight caution = whole;  ///< A long lull wears it out, unless its side wins by waiting.
  Weight boldness = 0;     ///< What the state of the battle takes off that.
  /// In turns of its own harm: what it gains by being the first to come within the enemy's reach.
  Weight bait = 0;

  /// How much of a risk it counts. Even one that must go in picks the safer way to.
  [[nodiscard]] Weight care() const {
    return supports ? whole : std::max(whole / 8, weighed(caution, std::max(0, whole - boldness)));
  }
};

}  // namespace sandtable::detail::grid

#pragma once

#include "battle/grid/board.hpp"

// A *burst* is an effect that its owner sends out at one moment. A *power* is the bursts of one
// quality that take the place of an attack.
namespace sandtable::detail::grid {

inline bool is_of_power(const CodedEffect& burst, const CodedEffect& first) {
  return burst.occasion == Occasion::acts && burst.source == first.source;
}

/// Whether that burst of the unit's is the first phrase of a power which is not all spent.
bool is_ready_power(std::size_t number, const UnitState& owner, const Board& board);

/// Whether some phrase of that power is for one unit that its owner picks.
bool needs_pick(const CodedEffect& first, const UnitEffects& owner);

/// Whether its owner may pick the unit, from that tile.
bool may_pick(const CodedEffect& burst, const UnitState& owner, Tile from, const UnitState& unit,
              const Board& board);

/// `picked` may be null. It looks at neither conditions nor limits.
bool reaches(const CodedEffect& burst, const UnitState& owner, Tile from, const UnitState* picked,
             const UnitState& unit, const Board& board);

/// Null if the side has none of that name still to arrive.
const UnitState* next_to_summon(const CodedEffect& effect, const UnitState& owner,
                                const Board& board);

}  // namespace sandtable::detail::grid

#pragma once

#include <optional>
#include <vector>

#include "battle/grid/blows.hpp"
#include "battle/grid/policy/lineup.hpp"
#include "battle/grid/policy/ways.hpp"

namespace sandtable::detail::grid {

/// How much further toward its own edge a unit may give ground.
int room_behind(const UnitState& unit, const Board& board);

/// The doctrine `nearest`: a unit walks at the nearest enemy, or shoots it. It values nothing. It
/// closes through the duel's own `intent_of`, so one against one on a lane is a duel.
class Nearest {
 public:
  Nearest(const Board& board, Paths& paths, Blows& blows, Lineup& lineup, Ways& ways)
      : board_(board), paths_(paths), blows_(blows), lineup_(lineup), ways_(ways) {}

  Action choose(const UnitState& unit);
  /// All who may pursue do, unless another enemy is beside the tile.
  [[nodiscard]] Action choose_pursuit(const UnitState& routed) const;

 private:
  [[nodiscard]] const d20::Combatant& as_ordered(const UnitState& unit) const {
    return board_.setup().params(unit.id).as_ordered;
  }
  [[nodiscard]] const UnitState* nearest_enemy(const UnitState& unit, Tile from,
                                               bool to_shoot) const;
  /// The nearest that it can shoot from there. It may be null.
  [[nodiscard]] const UnitState* target_from(const UnitState& unit, Tile from) const;
  [[nodiscard]] const UnitState* adjacent_enemy(const UnitState& unit, Tile from) const;
  Action after_attack(const UnitState& unit);
  Tile away_from(Tile threat, const UnitState& unit, int movement, int room);
  std::optional<int> way_to(const UnitState& quarry, const UnitState& unit, bool to_shoot);
  /// On the last way that was found.
  [[nodiscard]] Ways::Step furthest_stop(const UnitState& unit, int movement) const;
  Action close_in(const UnitState& unit, const UnitState& quarry, bool to_shoot);

  const Board& board_;
  Paths& paths_;
  Blows& blows_;
  Lineup& lineup_;
  Ways& ways_;
  std::vector<Ways::Goal> goals_;
};

}  // namespace sandtable::detail::grid

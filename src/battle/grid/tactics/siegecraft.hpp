#pragma once

#include "battle/grid/pathfinder.hpp"

namespace sandtable::detail::grid {

/// Empty if that part of the tactics has nothing for the unit to do.
using Choice = std::optional<UnitAction>;

/// The tactics of engines, equipment and breaches.
class Siegecraft {
 public:
  Siegecraft(const Board& board, Pathfinder& paths)
      : board_(board),
        turn_(board.turn()),
        paths_(paths),
        towers_(board.setup().unit_params.size()) {}

  void begin_battle();

  /// For a unit that is not engaged, and has not acted.
  Choice tend(const UnitState& unit);

  /// A blow at the equipment beside it, if that is better than one at a unit.
  [[nodiscard]] Choice wreck_equipment(const UnitState& unit) const;

 private:
  /// The structure to make for, as it was worked out after so many breaches.
  struct Target {
    int breaches = -1;
    std::optional<Tile> structure;
  };

  std::optional<Tile> structure_for(const UnitState& unit, bool to_bridge);
  /// As `Pathfinder::approach`, but it may change the structure for one beside it.
  std::optional<int> approach_with_room(const UnitState& unit, Tile& structure);
  Choice fetch_gear(const UnitState& unit);
  [[nodiscard]] Choice let_go(const UnitState& unit) const;
  Choice work_equipment(const UnitState& unit, Tile structure);
  [[nodiscard]] Choice work_shelter(const UnitState& unit) const;
  Choice besiege(const UnitState& unit);

  const Board& board_;
  const Turn& turn_;
  Pathfinder& paths_;
  BySide<Target> breach_{};  // A side batters one place at a time.
  std::vector<Target> towers_;
};

}  // namespace sandtable::detail::grid

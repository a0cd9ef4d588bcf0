#pragma once

#include "battle/grid/referee.hpp"

namespace sandtable::detail::grid {

/// The tactics of engines, equipment and breaches.
class Siegecraft {
 public:
  Siegecraft(Board& board, Pathfinder& paths, Referee& referee)
      : board_(board), paths_(paths), referee_(referee), towers_(board.units().size()) {}

  void begin_battle();

  /// True if such work has taken the turn of this unit, which is not engaged.
  bool tend(UnitState& unit);

  /// A crew fights, and leaves, without its equipment.
  void let_go(UnitState& unit);

 private:
  /// The structure to make for, as it was worked out after so many breaches.
  struct Choice {
    int breaches = -1;
    std::optional<Tile> structure;
  };

  std::optional<Tile> structure_for(const UnitState& unit, bool to_bridge);
  /// As `Pathfinder::approach`, but it may change the structure for one beside it.
  std::optional<int> approach_with_room(const UnitState& unit, Tile& structure);
  bool fetch_gear(UnitState& unit);
  void put_down(UnitState& unit);
  bool work_equipment(UnitState& unit, Tile structure);
  bool work_shelter(UnitState& unit);
  bool besiege(UnitState& unit);

  Board& board_;
  Pathfinder& paths_;
  Referee& referee_;
  BySide<Choice> breach_{};  // A side batters one place at a time.
  std::vector<Choice> towers_;
};

}  // namespace sandtable::detail::grid

#pragma once

#include "battle/grid/referee.hpp"

namespace sandtable::detail::grid {

/// The tactics of engines, equipment and breaches.
class Siegecraft {
 public:
  Siegecraft(Board& board, Pathfinder& paths, Referee& referee)
      : board_(board), paths_(paths), referee_(referee), towers_(board.companies().size()) {}

  void begin_battle();

  /// True if such work has taken the turn of this unit, which is not engaged.
  bool tend(Company& unit);

  /// A crew fights, and leaves, without its equipment.
  void let_go(Company& unit);

 private:
  /// The structure to make for, as it was worked out after so many breaches.
  struct Choice {
    int breaches = -1;
    std::optional<Tile> structure;
  };

  std::optional<Tile> structure_for(const Company& unit, bool to_bridge);
  Tile with_room(const Company& unit, Tile structure);
  bool fetch_gear(Company& unit);
  void put_down(Company& unit);
  bool work_equipment(Company& unit, Tile structure);
  bool work_shelter(Company& unit);
  bool besiege(Company& unit);

  Board& board_;
  Pathfinder& paths_;
  Referee& referee_;
  BySide<Choice> breach_{};  // A side batters one place at a time.
  std::vector<Choice> towers_;
};

}  // namespace sandtable::detail::grid

#pragma once

#include "battle/grid/siegecraft.hpp"

namespace sandtable::detail::grid {

/// Chooses what each unit does with its turn. One against one on a lane, it chooses as a duel does.
class Tactics {
 public:
  Tactics(Board& board, Pathfinder& paths, Referee& referee)
      : board_(board),
        paths_(paths),
        referee_(referee),
        siegecraft_(board, paths, referee),
        memories_(board.units().size()) {}

  void begin_battle();
  void begin_side() { line_.reset(); }
  void take_turn(UnitState& unit);

 private:
  /// What a unit remembers from turn to turn.
  struct UnitMemory {
    bool drew_rein = false;
    int barred_at = -1;  // The board's openings when it last found no way.
    UnitState* quarry =
        nullptr;  // A shooter keeps walking at one enemy, lest it dither between two.
  };

  [[nodiscard]] bool is_held(const UnitState& unit) const;
  [[nodiscard]] bool attackers_are_pinned(const UnitState& unit) const;
  /// An enemy that can shoot at it, if it has been hurt.
  [[nodiscard]] const UnitState* shooter_upon(const UnitState& unit) const;
  [[nodiscard]] int leash_of(const UnitState& unit) const;
  /// Whether it would be behind its foot there, or at least no further forward than it is. There
  /// must be a line.
  [[nodiscard]] bool is_screened(const UnitState& unit, Tile tile) const;
  UnitMemory& memory_of(const UnitState& unit) {
    return memories_[static_cast<std::size_t>(unit.id)];
  }

  static Move::Kind set_off(UnitState& unit, const d20::Intent& intent);
  static int pace_of(const UnitState& unit, const d20::Intent& intent);

  void fight_on(UnitState& unit);
  bool break_off(UnitState& unit);
  void stand(UnitState& unit);
  void wait(UnitState& unit);

  void close_in(UnitState& unit);
  std::optional<int> way_to_melee(const UnitState& unit);
  std::optional<int> straight_way_to(const UnitState& enemy, const UnitState& unit);
  [[nodiscard]] int aversion_at(Tile tile, const UnitState& unit) const;

  // In shooting_tactics.cpp.
  bool take_aim(UnitState& unit);
  [[nodiscard]] UnitState* best_shot(const UnitState& unit) const;
  UnitState* quarry_of(const UnitState& unit);
  void move_up(UnitState& unit, const d20::Intent& intent, const UnitState& target);

  Board& board_;
  Pathfinder& paths_;
  Referee& referee_;
  Siegecraft siegecraft_;
  std::vector<UnitMemory> memories_;
  std::optional<int>
      line_;  // How far forward this side's foot has come, if any is on the move or fighting.
};

}  // namespace sandtable::detail::grid

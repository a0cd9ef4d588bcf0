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
        minds_(board.companies().size()) {}

  void begin_battle();
  void begin_side() { line_.reset(); }
  void take_turn(Company& unit);

 private:
  /// What a unit remembers from turn to turn.
  struct Mind {
    bool drew_rein = false;
    int barred_at = -1;         // The board's openings when it last found no way.
    Company* quarry = nullptr;  // A shooter keeps walking at one enemy, lest it dither between two.
  };

  [[nodiscard]] bool is_held(const Company& unit) const;
  [[nodiscard]] bool attackers_are_pinned(const Company& unit) const;
  /// An enemy that can shoot at it, if it has been hurt.
  [[nodiscard]] const Company* shooter_upon(const Company& unit) const;
  [[nodiscard]] int leash_of(const Company& unit) const;
  [[nodiscard]] bool is_objective(Tile tile, const Company& unit) const;
  /// Whether it would be behind its foot there, or at least no further forward than it is. There
  /// must be a line.
  [[nodiscard]] bool is_screened(const Company& unit, Tile tile) const;
  Mind& mind_of(const Company& unit) { return minds_[static_cast<std::size_t>(unit.id)]; }

  static Deed::Kind set_off(Company& unit, const d20::Intent& intent);
  static int pace_of(const Company& unit, const d20::Intent& intent);

  void fight_on(Company& unit);
  bool break_off(Company& unit);
  void stand(Company& unit);
  void wait(Company& unit);

  void close_in(Company& unit);
  std::optional<int> way_to_melee(const Company& unit);
  std::optional<int> straight_way_to(const Company& enemy, const Company& unit);
  [[nodiscard]] int aversion_at(Tile tile, const Company& unit) const;

  // In shooting_tactics.cpp.
  bool take_aim(Company& unit);
  [[nodiscard]] Company* best_shot(const Company& unit) const;
  Company* quarry_of(const Company& unit);
  void move_up(Company& unit, const d20::Intent& intent, const Company& target);

  Board& board_;
  Pathfinder& paths_;
  Referee& referee_;
  Siegecraft siegecraft_;
  std::vector<Mind> minds_;
  std::optional<int>
      line_;  // How far forward this side's foot has come, if any is on the move or fighting.
};

}  // namespace sandtable::detail::grid

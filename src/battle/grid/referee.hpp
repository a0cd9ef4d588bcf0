#pragma once

#include <optional>

#include "battle/ending.hpp"
#include "battle/grid/combat.hpp"
#include "battle/grid/paths.hpp"

namespace sandtable::detail::grid {

/// Steps a battle from one choice to the next: it applies an action, keeps the order of turns, and
/// says who has won. It knows no policy.
class Referee {
 public:
  Referee(Board& board, Paths& paths, Blows& blows);

  /// Plays from a board that has just been deployed, up to the first choice.
  void begin_battle(Dice& dice);

  /// The action must be legal, which `foul_in` tells.
  void apply(const Action& action, Dice& dice);

  /// Once it is over.
  void write_ending(BattleEnding& ending) const;

 private:
  void take_turn(UnitState& unit, const Action& action, Combat& combat);
  void walk(UnitState& unit, const Action& action, Combat& combat);
  void do_deed(UnitState& unit, const Action& action, bool has_walked, Combat& combat);
  void reload(UnitState& unit);
  void let_escape(UnitState& unit);
  void step_back(UnitState& unit, Tile to, Combat& combat);
  /// `taker` may be null.
  void shatter(UnitState& unit, unsigned pursuers, UnitState* taker);
  void withdraw(UnitState& unit);

  // In rounds.cpp.
  void go_on(Combat& combat);
  [[nodiscard]] bool has_choice();
  void begin_side(Combat& combat);
  void bring_on(UnitState& unit);
  void begin_turn(UnitState& unit, Combat& combat);
  void tick(UnitState& unit, Combat& combat);
  void see_what_it_ignores(UnitState& unit, const Bearer& bearer) const;
  void end_side(Combat& combat);
  void end_round(Combat& combat);

  [[nodiscard]] bool is_settled() const;
  [[nodiscard]] std::optional<Side> victor() const;
  [[nodiscard]] std::optional<Side> victor_by_mission() const;
  Outcome outcome_at_the_last();
  [[nodiscard]] bool wants_to_retreat(Side side) const;
  void retreat(Side side, Combat& combat);
  void clear_away(UnitState& unit);
  void end_battle(Outcome outcome);

  Board& board_;
  BattleState& state_;
  Paths& paths_;
  Blows& blows_;
  std::optional<Name> cover_, difficult_;
  EffectList counted_;
};

}  // namespace sandtable::detail::grid

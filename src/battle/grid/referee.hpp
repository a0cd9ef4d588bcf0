#pragma once

#include <stdexcept>

#include "battle/grid/actions.hpp"
#include "battle/grid/combat.hpp"

namespace sandtable::detail::grid {

/// Its message is the rule that was broken.
class IllegalAction : public std::logic_error {
 public:
  using std::logic_error::logic_error;
};

/// Steps a battle from one choice to the next: it keeps the order of turns, applies what the unit
/// whose turn it is chooses, and says who has won.
class Referee {
 public:
  Referee(Board& board, Pathfinder& paths, RollD20 roll)
      : board_(board), state_(board.state()), combat_(board, paths, std::move(roll)) {}

  /// Plays from a board that has just been deployed, up to the first choice.
  void begin_battle();

  /// The unit that has to choose. Null once the battle is over.
  [[nodiscard]] const UnitState* actor() const {
    return state_.outcome ? nullptr : &board_.unit(state_.turn.unit);
  }

  /// Throws IllegalAction, and changes nothing, if the rules forbid it.
  void apply(const UnitAction& action);

  /// Once it is over.
  void write_ending(BattleEnding& ending) const;

 private:
  void carry_out(UnitState& unit, const EndTurn& action);
  void carry_out(UnitState& unit, const Walk& walk);
  void carry_out(UnitState& unit, const Melee& melee);
  void carry_out(UnitState& unit, const Shoot& shot);
  void carry_out(UnitState& unit, const Batter& batter);
  void carry_out(UnitState& unit, const Dock& dock);
  void carry_out(UnitState& unit, const Reload& action);
  void carry_out(UnitState& unit, const Brace& action);
  void carry_out(UnitState& unit, const PutDown& action);
  void carry_out(UnitState& unit, const TakeUp& action);
  void carry_out(UnitState& unit, const LetGo& action);
  void carry_out(UnitState& unit, const Face& face);
  void carry_out(UnitState& unit, const GiveOrders& given);

  // In rounds.cpp.
  void begin_side(Side side);
  void find_actor();
  void end_turn(UnitState& unit);
  void end_round();
  [[nodiscard]] std::optional<Side> victor() const;
  [[nodiscard]] bool wants_to_retreat(Side side) const;
  void retreat(Side side);
  void end_battle(Outcome outcome);

  Board& board_;
  BattleState& state_;
  Combat combat_;
};

}  // namespace sandtable::detail::grid

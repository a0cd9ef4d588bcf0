#pragma once

#include <memory>

#include "battle/grid/referee.hpp"
#include "battle/grid/tactics/tactics.hpp"

namespace sandtable::detail::grid {

/// Fights one setup's battles, one after another: tactics choose, and the referee applies. Unless
/// it keeps a log or has a general, a battle allocates nothing, once its lists have grown to their
/// size.
class Battlefield {
 public:
  Battlefield(const Setup& setup, RollD20 roll);

  [[nodiscard]] const Setup& setup() const { return board_.setup(); }

  /// The result holds until the next call, as does that of the next.
  const BattleEnding& fight(const Opening& opening, BattleLog* log = nullptr,
                            std::span<const int> a_health = {}, TrialName trial = {});

  /// Plays a copy of a battle in progress to its end, with no general.
  const BattleEnding& play_on(const BattleState& state, std::span<const GiveOrders> orders = {});

 private:
  void consult_general(TrialName trial);

  Board board_;
  Pathfinder paths_;
  Referee referee_;
  Tactics tactics_;
  BattleEnding ending_;
  TrialDice<ScalarLanes> playout_dice_;
  std::unique_ptr<Battlefield> sand_table_;  // For the general's playouts.
};

}  // namespace sandtable::detail::grid

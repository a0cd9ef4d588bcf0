#pragma once

#include <memory>
#include <span>

#include "battle/grid/game.hpp"
#include "battle/grid/policy/search.hpp"

namespace sandtable::detail::grid {

/// Fights one setup's battles, one after another: a policy or the search chooses, and the referee
/// applies. Unless it keeps a log, a battle allocates nothing once its lists have grown to their
/// size.
class BattleLoop {
 public:
  explicit BattleLoop(const Setup& setup) : game_(setup) {}

  [[nodiscard]] const Setup& setup() const { return game_.board.setup(); }
  Policy& policy() { return game_.policy; }

  /// The result holds until the next call.
  const BattleEnding& fight(const Opening& opening, Dice& dice, BattleLog* log = nullptr,
                            std::span<const int> a_health = {}, TrialName trial = {});

 private:
  Game game_;
  BattleEnding ending_;
  std::unique_ptr<Search> search_;
};

}  // namespace sandtable::detail::grid

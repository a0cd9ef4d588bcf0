#pragma once

#include "battle/grid/tactics.hpp"

namespace sandtable::detail::grid {

/// Fights one setup's battles, one after another. Unless it keeps a log, a battle allocates
/// nothing, once the lists of effects have grown to their size.
class Battlefield {
 public:
  Battlefield(const Setup& setup, RollD20 roll);
  Battlefield(const Battlefield&) = delete;
  Battlefield& operator=(const Battlefield&) = delete;

  [[nodiscard]] const Setup& setup() const { return setup_; }

  /// The result holds until the next call.
  const BattleEnding& fight(const Opening& opening, BattleLog* log = nullptr,
                            std::span<const int> a_health = {});

 private:
  std::optional<Side> play_side(Side side);
  [[nodiscard]] std::optional<Side> victor() const;
  void clear_field(Side leader);

  const Setup& setup_;
  Board board_;
  Pathfinder paths_;
  Referee referee_;
  Tactics tactics_;
  BattleEnding ending_;
};

}  // namespace sandtable::detail::grid

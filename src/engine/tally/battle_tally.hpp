#pragma once

#include "battle/battle.hpp"
#include "sandtable/engine/distribution.hpp"

namespace sandtable::detail {

/// Adds up a batch of battles. An army can lose millions of points, too many to give each a
/// counter, so it keeps every trial's numbers and counts them at the end.
class BattleTally {
 public:
  BattleTally(const Battle& battle, std::size_t trials);

  void add(const BattleEnding& ending);

  [[nodiscard]] Distribution distribution() &&;

 private:
  struct Amounts {
    double troops = 0;
    double gold = 0;
  };
  struct Losses {
    std::vector<int> health, troops, gold;
  };

  const Battle& battle_;
  BySide<Amounts> whole_{};
  Distribution result_;
  std::vector<int> rounds_;
  BySide<Losses> armies_;
  std::vector<std::vector<int>> units_;
};

}  // namespace sandtable::detail

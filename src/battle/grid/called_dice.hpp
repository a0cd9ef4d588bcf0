#pragma once

#include "battle/called_roll.hpp"
#include "battle/grid/dice.hpp"

namespace sandtable::detail::grid {

/// Asks a caller for each roll that counts, in the order in which a table would make them.
class CalledDice final : public Dice {
 public:
  explicit CalledDice(const Caller& caller) : caller_(caller) {}

  D20Faces<int> roll(const UnitState& striker) override;
  int roll_die(int sides) override;
  D20Faces<int> roll_blow(const BlowInHand& blow) override;
  int roll_damage(const d20::DamageDice& dice, std::vector<int>* faces) override;
  int roll_to_inflict(const CodedEffect& effect) override;
  void roll_morale(const BlowInHand& blow, D20Faces<int>& faces) override;
  int roll_tossed(std::span<const d20::TossedDie> left, int striker, int target) override;
  Direction roll_scatter(const UnitState& shooter, const std::array<Direction, 4>& ways,
                         int spare_die) override;
  Side roll_initiative(Side leader) override;

 private:
  const Caller& caller_;
  // Of the latest blow.
  int striker_ = nobody;
  int row_ = 0;
  int summed_ = 0;  // The dice to come of a toss that are in a total already.
};

}  // namespace sandtable::detail::grid

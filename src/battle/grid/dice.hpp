#pragma once

#include <utility>

#include "battle/grid/blow_table.hpp"
#include "battle/grid/state.hpp"

namespace sandtable::detail::grid {

/// Whatever rolls for a battle: a trial's generator, a playout's, or a script.
class Dice {
 public:
  virtual D20Faces<int> roll(const UnitState& striker) = 0;
  /// One more die for the same blow.
  virtual int roll_die(int sides) = 0;
  /// Told of each blow at a unit, before it takes effect.
  virtual void see(const TabledBlow& /*blow*/, const d20::Struck<int>& /*struck*/,
                   const UnitState& /*target*/) {}

  Dice() = default;
  Dice(const Dice&) = delete;
  Dice& operator=(const Dice&) = delete;
  virtual ~Dice() = default;
};

/// Dice that do not ask what they are rolled for. Without `die`, each other die shows its middle.
template <class Roll, class RollDie = int (*)(int)>
class DiceFrom final : public Dice {
 public:
  explicit DiceFrom(
      Roll roll, RollDie die = [](int sides) { return (sides + 1) / 2; })
      : roll_(std::move(roll)), die_(std::move(die)) {}

  D20Faces<int> roll(const UnitState& /*striker*/) override { return roll_(); }
  int roll_die(int sides) override { return die_(sides); }

 private:
  Roll roll_;
  RollDie die_;
};

}  // namespace sandtable::detail::grid

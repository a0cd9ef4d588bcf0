#pragma once

#include <utility>

#include "battle/grid/blow_table.hpp"
#include "battle/grid/state.hpp"

namespace sandtable::detail::grid {

/// Whatever rolls for a battle: a trial's generator, a playout's, or a script.
class Dice {
 public:
  /// `target` is null for a blow at a structure or at equipment.
  virtual D20Faces<int> roll(const TabledBlow& blow, const UnitState& striker,
                             const UnitState* target) = 0;

  Dice() = default;
  Dice(const Dice&) = delete;
  Dice& operator=(const Dice&) = delete;
  virtual ~Dice() = default;
};

/// Dice that do not ask what they are rolled for.
template <class Roll>
class DiceFrom final : public Dice {
 public:
  explicit DiceFrom(Roll roll) : roll_(std::move(roll)) {}

  D20Faces<int> roll(const TabledBlow& /*blow*/, const UnitState& /*striker*/,
                     const UnitState* /*target*/) override {
    return roll_();
  }

 private:
  Roll roll_;
};

}  // namespace sandtable::detail::grid

#pragma once

#include <array>
#include <span>
#include <utility>
#include <vector>

#include "battle/grid/blow_table.hpp"
#include "battle/grid/state.hpp"

namespace sandtable::detail::grid {

struct BlowInHand {
  const UnitState& striker;
  const Kind& struck_by;  ///< Its own kind, or its ram's.
  const Kind& target_kind;
  int target;
  const d20::Blow& blow;
  int striker_health, target_health;
  bool is_stray;
};

/// Whatever rolls for a battle: a trial's generator, a playout's, a script, or a person.
class Dice {
 public:
  virtual D20Faces<int> roll(const UnitState& striker) = 0;
  /// One more die for the same blow.
  virtual int roll_die(int sides) = 0;
  /// Told of each blow at a unit, before it takes effect.
  virtual void see(const TabledBlow& /*blow*/, const d20::Struck<int>& /*struck*/,
                   const UnitState& /*target*/) {}

  // Only a person needs to know what each die is for, and is spared those that cannot count.
  virtual D20Faces<int> roll_blow(const BlowInHand& blow) { return roll(blow.striker); }
  /// `faces` may be null.
  virtual int roll_damage(const d20::DamageDice& dice, std::vector<int>* faces) {
    return dice.total([&](int sides) {
      return faces != nullptr ? faces->emplace_back(roll_die(sides)) : roll_die(sides);
    });
  }
  virtual int roll_to_inflict(const CodedEffect& effect) { return roll_die(effect.chance.sides); }
  /// Once the blow's damage is known.
  virtual void roll_morale(const BlowInHand& /*blow*/, D20Faces<int>& /*faces*/) {}
  /// For the first of those dice that are left of a toss.
  virtual int roll_tossed(std::span<const d20::TossedDie> left, int /*striker*/, int /*target*/) {
    return roll_die(left.front().sides);
  }
  virtual Direction roll_scatter(const UnitState& /*shooter*/, const std::array<Direction, 4>& ways,
                                 int spare_die) {
    return ways[static_cast<std::size_t>(spare_die - 1) % ways.size()];
  }
  virtual Side roll_initiative(Side leader) { return roll_die(2) == 1 ? leader : enemy_of(leader); }

  /// In a tick, both units are the one that it happens to.
  d20::Tossed toss(EffectList& counted, const d20::Nerves& nerves,
                   std::vector<d20::TossedDie>& dice, int striker, int target) {
    std::size_t next = 0;
    return roll_toss(counted, nerves, dice, [&](int /*sides*/) {
      return roll_tossed(std::span(dice).subspan(next++), striker, target);
    });
  }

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

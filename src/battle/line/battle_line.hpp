#pragma once

#include <functional>
#include <span>
#include <vector>

#include "battle/force.hpp"
#include "rules/us3d6/fight.hpp"

namespace sandtable::detail::line {

/// A 3d6 battle, worked out once for all its trials. Units are numbered through side a, then side
/// b.
struct Setup {
  struct UnitParams {
    Side side;
    Doctrine doctrine;
    us3d6::UnitStats stats;  ///< With its army's leadership.
    std::size_t kind;        ///< Its place in `effects`.
  };

  Setup(const Rules& book, const BySide<Force>& forces, Terms meeting);

  Us3d6Rules rules;
  us3d6::LossTable losses;
  Terms terms;
  int max_rounds;
  FightEffects effects;
  std::vector<UnitParams> unit_params;
  BySide<std::vector<int>>
      line;  ///< Infantry before cavalry, so that cavalry is what is left spare.
  BySide<std::vector<int>> shooters;  ///< Hybrids first, as they are the first to be charged.
};

/// One pair's totals, compared. The exchange has `striker` as its side a.
struct Comparison {
  int striker;
  int target;
  Angle angle;
  us3d6::Exchange exchange;
};

struct BattleLog {
  std::vector<Comparison> comparisons;
  BattleEnding ending;
};

/// Fights one setup's battles, one after another. Unless it keeps a log, a battle allocates
/// nothing, once the lists of effects have grown to their size.
class BattleLine {
 public:
  /// Each round, one call of `roll` gives the dice of the first unit of each side, the next those
  /// of the second, and so on, but for pairs that are both destroyed.
  BattleLine(const Setup& setup, std::function<D6Faces<int>()> roll);

  /// The result holds until the next call.
  const BattleEnding& fight(BattleLog* log = nullptr);

 private:
  struct UnitState {
    const Setup::UnitParams* params = nullptr;
    int strength = 0;
    int left = 0;  // Less this round's losses so far.
    ThreeD6<int> dice{};
    UnitState* foe = nullptr;  // The one that it faces.
    bool compares = false;     // Of two that face each other, one does it for both.
    bool is_new = false;       // This is its first round against this foe.
    Angle angle = Angle::front;
    us3d6::Round round;
    std::array<UnitState*, 3> beside{};  // Who is on its flank, its rear and its other flank.
    UnitEnding ending;
  };
  using UnitList = std::vector<UnitState*>;

  void reset();
  void roll_dice();
  void pair_off(bool is_first_melee);
  void send_in(std::span<UnitState* const> spares, Side side, Angle angle);
  void place_spare(UnitState& unit, Side enemy, std::size_t& cursor);
  void join(UnitState& unit, UnitState& foe, Angle angle, bool is_new);
  void shoot(Side side);
  void compare(UnitState& unit, UnitState& target, us3d6::Round round, us3d6::Phase phase);
  void count_effects_between(const UnitState& unit, const UnitState& target, us3d6::Phase phase);
  void spend_effects();
  void take_losses();
  void turn_to_next_foe(UnitState& unit);
  [[nodiscard]] us3d6::Round round_for(const UnitState& unit, const UnitState& target,
                                       us3d6::Phase phase, const BySide<EffectList>& counted = {},
                                       BySide<Modifiers>* itemised = nullptr) const;

  const Setup& setup_;
  std::function<D6Faces<int>()> roll_;
  std::vector<UnitState> units_;
  BySide<UnitList> line_, shooters_;  // Those that are left.
  BySide<UnitList> free_;
  UnitList marks_;
  std::vector<Timers> timers_;                                    // By unit, if there are effects.
  BySide<EffectList> counted_{};                                  // In the latest comparison.
  std::vector<std::pair<std::size_t, const CodedEffect*>> used_;  // In this round, and by whom.
  bool has_changed_ = false;
  BattleLog* log_ = nullptr;
  BattleEnding ending_;
};

}  // namespace sandtable::detail::line

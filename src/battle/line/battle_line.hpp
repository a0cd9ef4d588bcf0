#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "battle/called_roll.hpp"
#include "battle/line/setup.hpp"
#include "battle/line/valuation.hpp"

namespace sandtable::detail::line {

/// One pair's totals, compared. The exchange has `striker` as its side a. Both are places in the
/// armies' lists.
struct Comparison {
  int striker;
  int target;
  Angle angle;
  us3d6::Exchange exchange;
};

struct BattleLog {
  const Setup* setup = nullptr;
  std::vector<Comparison> comparisons;
  std::vector<LineState> rounds;  ///< As it began, and after each.
  BattleEnding ending;
};

/// Fights one setup's battles, one after another. Unless it keeps a log or has a general, a battle
/// allocates nothing, once its lists have grown to their size.
class BattleLine {
 public:
  /// Each round, one call of `roll` gives the dice of the first unit of each side, the next those
  /// of the second, and so on, but for pairs that are both gone.
  BattleLine(const Setup& setup, std::function<D6Faces<int>()> roll);
  BattleLine(const BattleLine&) = delete;
  BattleLine& operator=(const BattleLine&) = delete;

  /// The result holds until the next call.
  const BattleEnding& fight(BattleLog* log = nullptr, TrialName trial = {});

  // A round at a time, and a choice at a time, in stepping.cpp.
  struct Pick {
    Id unit, enemy;
  };
  [[nodiscard]] const LineState& state() const { return state_; }
  void load(const LineState& state) {
    state_ = state;
    log_ = nullptr;
  }
  /// Plays from the setup's start up to the first choice.
  std::optional<Outcome> begin();
  /// Those of one side that may choose now. With none, the round is ready to be fought.
  [[nodiscard]] std::vector<Id> choosers() const;
  /// Whom a free unit may fight, or a shooter shoot at.
  [[nodiscard]] std::vector<Id> enemies_open_to(Id id) const;
  /// What their doctrines would choose next. There must be a chooser.
  Pick own_pick();
  void choose(Pick pick);
  /// Doctrines make any choices that are left. With a `caller`, the dice come from that.
  std::optional<Outcome> fight_round(const Caller* caller = nullptr, BattleLog* log = nullptr);
  /// To the end, with no general.
  const BattleEnding& play_on() { return play_out(nullptr); }

 private:
  void set_out();
  std::optional<Outcome> end_round();
  [[nodiscard]] bool is_volley_next() const;
  void call_dice(const Caller& caller);
  const BattleEnding& play_out(const TrialName* trial_for_generals);
  void consult_general(Side side, TrialName trial);
  void give_orders(std::span<const UnitGroup> groups, std::span<const Doctrine> orders);
  void play_round(const Caller* caller = nullptr);
  void bring_on_arrivals();
  [[nodiscard]] int units_left(Side side) const;
  [[nodiscard]] std::optional<Outcome> outcome_now() const;
  std::optional<Outcome> sound_retreats();
  void write_ending(Outcome outcome);

  void roll_dice();
  void compare(Id id, Id target_id, us3d6::Round round, us3d6::Phase phase);
  void count_effects_between(Id id, Id target, us3d6::Phase phase);
  void spend_effects();
  void take_losses();
  [[nodiscard]] us3d6::Round round_for(Id id, Id target, us3d6::Phase phase,
                                       const BySide<EffectList>& counted = {},
                                       BySide<Modifiers>* itemised = nullptr) const;

  // Who fights whom, in pairing.cpp.
  void pair_off(bool is_first_melee);
  void send_in_by_script(std::span<const Id> spares, Side side, Angle angle);
  void send_in_by_value(std::span<const Id> spares, Side side, Angle angle);
  /// Of the enemies that pass the test, the one that its orders want most, or `nobody`.
  template <class Test>
  [[nodiscard]] Id enemy_by_orders(Id id, Test is_in_reach) const;
  void pair_off_by_orders(Angle angle);
  void send_in_by_orders(std::span<const Id> spares, Angle angle);
  [[nodiscard]] Id target_by_orders(Id id) const;
  void place_spare(Id id, Side enemy, std::size_t& cursor);
  void join(Id id, Id foe, Angle angle, bool is_new);
  void face(Id id, Id shooter, Angle angle);
  void come_beside(Id id, Id foe);
  void shoot();
  void shoot_by_script(Side side);
  void shoot_by_value(Side side);
  void volley(Id id, Id target);
  void turn_to_next_foe(Id id);
  /// Counting through its line, and then its shooters.
  [[nodiscard]] Id nth_of(Side side, std::size_t nth) const;
  [[nodiscard]] bool is_free(Id id) const { return state_.units[id].foe == nobody; }
  [[nodiscard]] bool follows_script(Id id) const {
    return state_.units[id].doctrine == Doctrine::nearest;
  }

  const Setup& setup_;
  std::function<D6Faces<int>()> roll_;
  LineState state_;
  BySide<std::vector<Id>> free_;
  Valuation valuation_;
  BySide<EffectList> counted_{};                         // In the latest comparison.
  std::vector<std::pair<Id, const CodedEffect*>> used_;  // In this round, and by whom.
  BattleLog* log_ = nullptr;
  BattleEnding ending_;
  TrialDice<ScalarLanes> playout_dice_;
  std::unique_ptr<BattleLine> sand_table_;  // For the generals' playouts.
};

}  // namespace sandtable::detail::line

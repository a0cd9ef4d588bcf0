#pragma once

#include <memory>
#include <variant>

#include "battle/grid/battle_loop.hpp"
#include "battle/line/battle_line.hpp"
#include "dice/trial_dice.hpp"

namespace sandtable::detail {

/// Two armies in one system, worked out once for all trials.
struct Battle {
  /// What one unit has to lose.
  struct Stake {
    Side side;
    int full;  ///< Health in d20, Unit Strength in 3d6.
    int began;
    int troops;
    Price price;
  };

  Battle(System fought_in, const Rules& rules, const BySide<Force>& forces, const Field& field,
         const Terms& terms);

  /// The size of its field, which is 0 in a system that has none.
  [[nodiscard]] std::size_t tiles() const;

  [[nodiscard]] bool has_general() const;

  System system;
  std::vector<Stake> stakes;  ///< Side a's, then side b's.
  int max_rounds;
  std::variant<grid::Setup, line::Setup> setup;
};

using AnyBattleLog = std::variant<grid::BattleLog, line::BattleLog>;

/// Fights the trials of one battle with their own dice, on one thread.
class BattlePlayer {
 public:
  explicit BattlePlayer(const Battle& battle);
  BattlePlayer(const BattlePlayer&) = delete;
  BattlePlayer& operator=(const BattlePlayer&) = delete;

  /// The result holds until the next call. In d20, side a's units begin with `a_health` if it is
  /// given.
  const BattleEnding& play(Stream stream, std::uint64_t trial, AnyBattleLog* log = nullptr,
                           std::span<const int> a_health = {});

 private:
  using Fighting = std::variant<grid::BattleLoop, line::BattleLine>;

  static Fighting fighting_for(const grid::Setup& setup);
  Fighting fighting_for(const line::Setup& setup);
  const BattleEnding& play(grid::BattleLoop& field, AnyBattleLog* log,
                           std::span<const int> a_health, TrialName trial);
  static const BattleEnding& play(line::BattleLine& line, AnyBattleLog* log,
                                  std::span<const int> a_health, TrialName trial);

  TrialDice<ScalarLanes> dice_;
  Fighting fighting_;
};

}  // namespace sandtable::detail

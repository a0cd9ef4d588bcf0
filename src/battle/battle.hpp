#pragma once

#include <memory>
#include <variant>

#include "battle/grid/battlefield.hpp"
#include "battle/line/battle_line.hpp"
#include "dice/trial_dice.hpp"

namespace sandtable::detail {

/// Two armies in one system, worked out once for all trials.
struct Battle {
  /// What one unit has to lose.
  struct Stake {
    Side side;
    int full;  ///< Health in d20, Unit Strength in 3d6.
    int troops;
    Gold cost;
  };

  Battle(System system, const Rules& rules, const BySide<Force>& forces, const Field& field,
         const Terms& terms);

  std::vector<Stake> stakes;  ///< Side a's, then side b's.
  int max_rounds;
  std::optional<grid::Setup> grid;  ///< One of these two, by the system.
  std::optional<line::Setup> line;
};

using AnyBattleLog = std::variant<grid::BattleLog, line::BattleLog>;

/// Fights the trials of one battle with their own dice, on one thread.
class BattlePlayer {
 public:
  explicit BattlePlayer(const Battle& battle);
  BattlePlayer(const BattlePlayer&) = delete;
  BattlePlayer& operator=(const BattlePlayer&) = delete;

  /// The result holds until the next call.
  const BattleEnding& play(Stream stream, std::uint64_t trial, AnyBattleLog* log = nullptr);

 private:
  First first_ = First::random;
  TrialDice<ScalarLanes> dice_;
  std::optional<grid::Battlefield> grid_;
  std::optional<line::BattleLine> line_;
};

}  // namespace sandtable::detail

#pragma once

#include <cstdint>
#include <vector>

#include "battle/grid/board.hpp"
#include "battle/grid/dice.hpp"

namespace sandtable::detail::grid {

struct Game;

/// The rest of a turn and three more. Longer playouts have more noise than news, and one that
/// ends on the side's own turn misses the answer to it.
inline constexpr int turns_in_a_playout = 4;

/// Has the policies play until so many turns have ended, of which that of `acting` is the first. It
/// gives the number of actions.
std::int64_t play_turns(Game& game, Dice& dice, Side acting, int turns);

/// The dice of one playout, and the measure of how it went. The blow table tells what each roll
/// should have brought, so the luck can be taken out, and a few playouts do for many.
class Playout final : public Dice {
 public:
  /// `rolls` is overwritten.
  Playout(const Board& board, Side side, std::uint64_t seed, std::vector<std::uint32_t>& rolls);

  /// Each unit has its own dice for each turn, so two playouts roll alike even once they differ.
  D20Faces<int> roll(const UnitState& striker) override;
  int roll_die(int sides) override;
  void see(const TabledBlow& blow, const d20::Struck<int>& struck,
           const UnitState& target) override;

  /// The worth that the side has left, less the enemy's, less its luck so far.
  [[nodiscard]] std::int64_t verdict() const;
  [[nodiscard]] std::int64_t luck() const { return luck_; }

 private:
  [[nodiscard]] int worth_at(int health, const Kind& kind) const;
  [[nodiscard]] std::int64_t expected_loss(const TabledBlow& blow, const UnitState& target) const;
  [[nodiscard]] std::int64_t attackers_progress() const;

  [[nodiscard]] std::int64_t progress_of_mission(Side side) const;

  const Board& board_;
  Side side_;
  std::uint64_t seed_;
  std::vector<std::uint32_t>& rolls_;  // By unit: the number of its last.
  std::uint64_t latest_;               // The bits of the last die.
  std::int64_t luck_ = 0;
};

}  // namespace sandtable::detail::grid

#pragma once

#include <cstdint>
#include <vector>

#include "battle/grid/game.hpp"
#include "battle/trial_name.hpp"

namespace sandtable::detail::grid {

/// How far behind the best an option starts, as the policy thinks less of it.
int handicap_of(const Option& option, const Option& best);

/// Whether two actions of a unit differ only by less than so many tiles.
bool is_alike(const Action& one, const Action& other, int tiles_apart);

/// The doctrine `lookahead`. It tries the policy's best few actions by short playouts on shared
/// dice, and leaves the policy's own only for a clear gain.
class Search {
 public:
  explicit Search(const Setup& setup) : game_(setup) {}

  /// `dice` are for the playouts, and have nothing to do with those of the battle.
  Action choose(const BattleState& state, Stream dice);

 private:
  struct Candidate {
    Action action;
    int handicap = 0;          ///< It starts so far behind, as the policy thinks less of it.
    std::int64_t gain = 0;     ///< Over the policy's own action, summed over the playouts.
    std::int64_t squares = 0;  ///< Of those gains.

    /// Its mean gain, with so many quarters of a standard error added.
    [[nodiscard]] std::int64_t lead(std::int64_t playouts, int quarters) const;
  };

  void list_candidates(const UnitState& unit, std::size_t most);
  /// Races them for so many actions, and gives the number of playouts that each has had.
  std::int64_t race(const BattleState& state, Side side, Stream dice, std::int64_t budget);
  /// What the side is ahead by at the end of it, less its luck.
  std::int64_t play_out(const BattleState& state, const Action& action, Side side,
                        std::uint64_t seed);

  Game game_;
  std::vector<Option> options_;
  Action own_;
  std::vector<Candidate> candidates_;  // The others.
  std::vector<std::uint32_t> rolls_;
  std::int64_t actions_played_ = 0;
};

}  // namespace sandtable::detail::grid

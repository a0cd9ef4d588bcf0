#pragma once

#include <vector>

#include "battle/grid/policy/nearest.hpp"
#include "battle/grid/policy/valuation.hpp"

namespace sandtable::detail::grid {

/// Chooses actions by each unit's doctrine. It only reads the board, and remembers nothing that
/// could change a choice.
class Policy {
 public:
  Policy(const Board& board, Paths& paths, Blows& blows)
      : board_(board),
        lineup_(board),
        gaps_(board),
        ways_(board, paths, gaps_),
        nearest_(board, paths, blows, lineup_, ways_),
        valuation_(board, paths, blows, lineup_, gaps_, ways_) {}

  /// For tuning: a side's units value by these, if they are not null, in place of their doctrine's.
  void set_weights(BySide<const Weights*> weights) { weights_ = weights; }

  Lineup& lineup() { return lineup_; }

  /// The battle must not be over.
  Action choose() { return choose_for(next_unit()); }

  /// The unit that has to choose, or else the one that had best go next.
  const UnitState& next_unit();
  /// `all` may be null. Otherwise every option that was valued is added to it.
  Action choose_for(const UnitState& unit, std::vector<Option>* all = nullptr);

 private:
  [[nodiscard]] bool follows_script(const UnitState& unit) const;

  const Board& board_;
  Lineup lineup_;
  Gaps gaps_;
  Ways ways_;
  Nearest nearest_;
  Valuation valuation_;
  BySide<const Weights*> weights_{};
};

}  // namespace sandtable::detail::grid

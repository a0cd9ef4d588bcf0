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
        ways_(board, paths),
        nearest_(board, paths, ways_),
        valuation_(board, paths, ways_, blows) {}

  /// For tuning: a side's units value by these, if they are not null, in place of their doctrine's.
  void set_weights(BySide<const Weights*> weights) {
    weights_ = weights;
    valuation_.forget_weights();
  }

  /// The battle must not be over.
  Action choose() { return choose_for(next_unit()); }

  /// The unit that has to choose, or else the one that had best go next.
  [[nodiscard]] const UnitState& next_unit() const;
  /// `all` may be null. Otherwise every option that was valued is added to it.
  Action choose_for(const UnitState& unit, std::vector<Option>* all = nullptr);

 private:
  [[nodiscard]] int urgency_of(const UnitState& unit) const;
  [[nodiscard]] bool follows_script(const UnitState& unit) const;

  const Board& board_;
  Ways ways_;
  Nearest nearest_;
  Valuation valuation_;
  BySide<const Weights*> weights_{};
};

}  // namespace sandtable::detail::grid

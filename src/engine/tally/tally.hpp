#pragma once

#include <cstdint>
#include <vector>

#include "engine/engagement.hpp"
#include "engine/kernel/kernel.hpp"
#include "engine/tally/layout.hpp"
#include "rules/ending.hpp"
#include "sandtable/engine/distribution.hpp"

namespace sandtable::detail {

/// Adds up endings: whole counts for the sampler, chances for the solver. Its size follows from the
/// stakes alone.
template <class Weight>
class Tally {
 public:
  explicit Tally(const Stakes& stakes);

  void add_length(Outcome outcome, int rounds, Weight weight) {
    lengths_[counter_for(rounds, static_cast<int>(outcome))] += weight;
  }
  void add_left(Outcome outcome, Side side, int left, Weight weight) {
    left_[side][counter_for(left, static_cast<int>(outcome))] += weight;
  }
  void add(Outcome outcome, int rounds, BySide<int> left, Weight weight = 1) {
    add_length(outcome, rounds, weight);
    for (const Side side : every<Side>()) add_left(outcome, side, left[side], weight);
  }

  [[nodiscard]] Distribution distribution() const;

 private:
  [[nodiscard]] Casualties casualties_of(Side side) const;

  Stakes stakes_;
  std::vector<Weight> lengths_;
  BySide<std::vector<Weight>> left_;
};

/// Adds the trials of `part` to `whole`. Counts stay below 2^53, so they add exactly in any order.
void add_trials(Distribution& whole, Distribution part);

}  // namespace sandtable::detail

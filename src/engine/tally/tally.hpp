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
    lengths_[length_index(rounds, static_cast<int>(outcome))] += weight;
  }
  void add_loss(Side side, int lost, Weight weight) {
    lost_[side][static_cast<std::size_t>(lost)] += weight;
  }
  void add(const Ending& ending, Weight weight = 1) {
    add_length(ending.outcome, ending.rounds, weight);
    for (const Side side : every<Side>()) add_loss(side, ending.lost[side], weight);
  }

  [[nodiscard]] Distribution distribution() const;

 private:
  Stakes stakes_;
  std::vector<Weight> lengths_;  // By round and outcome.
  BySide<std::vector<Weight>> lost_;
};

/// Adds the trials of `part` to `whole`. Counts stay below 2^53, so they add exactly in any order.
void add_trials(Distribution& whole, Distribution part);

}  // namespace sandtable::detail

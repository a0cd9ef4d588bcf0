#pragma once

#include "engine/kernel/trial_vectors.hpp"

namespace sandtable::detail {

/// A d20 duel in each lane.
template <class Lanes>
struct D20Vector {
  using N = typename Lanes::Number;
  using Draw = typename TrialDice<Lanes>::Draw;

  TrialDice<Lanes> dice;
  d20::DuelState<N> now;
  Draw rolled;

  /// Negative unless `goes_on`.
  [[nodiscard]] SANDTABLE_INLINE N going(std::int16_t max_rounds) const {
    return now.step | (max_rounds - now.round);
  }

  SANDTABLE_INLINE void move_where(Mask<N> due, const d20::DuelState<N>& next) {
    now.health.a = due ? next.health.a : now.health.a;
    now.health.b = due ? next.health.b : now.health.b;
    now.round = due ? next.round : now.round;
    now.step = due ? next.step : now.step;
  }
};

template <class Lanes>
using D20Trials = TrialVectors<Lanes, D20Vector<Lanes>>;

template <class Lanes>
SANDTABLE_INLINE void pack_if_sparse(const d20::Flowchart& chart, D20Trials<Lanes>& trials) {
  trials.pack_if_sparse([max_rounds = chart.max_rounds](const D20Vector<Lanes>& vector) {
    return vector.going(max_rounds);
  });
}

}  // namespace sandtable::detail

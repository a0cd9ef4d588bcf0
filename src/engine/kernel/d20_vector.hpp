#pragma once

#include "engine/kernel/trial_vectors.hpp"

namespace sandtable::detail {

/// A d20 duel in each lane. Its rounds count up to 0, which is the last. That leaves a lane of 8
/// bits room for a link that leads far past it.
template <class Lanes>
struct D20Vector {
  using N = typename Lanes::Number;
  using Draw = typename TrialDice<Lanes>::Draw;

  TrialDice<Lanes> dice;
  d20::DuelState<N> now;
  Draw rolled;
  N rolled_damage;  ///< Its place in the flowchart's list, for a blow in step with damage dice.

  [[nodiscard]] SANDTABLE_INLINE static N round_of(d20::Link at, std::int16_t max_rounds) {
    return all<N>(static_cast<std::int16_t>(at.rounds - max_rounds));
  }

  [[nodiscard]] SANDTABLE_INLINE N rounds_fought(std::int16_t max_rounds) const {
    return now.rounds_fought(0) + all<N>(max_rounds);
  }

  [[nodiscard]] SANDTABLE_INLINE Mask<N> goes_on() const { return now.goes_on(0); }
  /// Negative unless `goes_on`.
  [[nodiscard]] SANDTABLE_INLINE N going() const { return now.step | -now.round; }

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
SANDTABLE_INLINE void pack_if_sparse(D20Trials<Lanes>& trials) {
  trials.pack_if_sparse([](const D20Vector<Lanes>& vector) { return vector.going(); });
}

}  // namespace sandtable::detail

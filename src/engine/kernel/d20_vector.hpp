#pragma once

#include "engine/kernel/trial_vectors.hpp"

namespace sandtable::detail {

/// A d20 duel in each lane. Its round is counted so that the duel's last is `last_round`: a link
/// that leads far past that then still fits a lane of 8 bits.
template <class Lanes>
struct D20Vector {
  using N = typename Lanes::Number;
  using Draw = typename TrialDice<Lanes>::Draw;

  static constexpr std::int16_t last_round = 0;

  TrialDice<Lanes> dice;
  d20::DuelState<N> now;
  Draw rolled;

  [[nodiscard]] SANDTABLE_INLINE static N round_of(d20::Link at, std::int16_t max_rounds) {
    return all<N>(static_cast<std::int16_t>(at.rounds - max_rounds + last_round));
  }

  [[nodiscard]] SANDTABLE_INLINE Mask<N> goes_on() const { return now.goes_on(last_round); }
  /// Negative unless `goes_on`.
  [[nodiscard]] SANDTABLE_INLINE N going() const { return now.step | (last_round - now.round); }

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

#pragma once

#include "rules/d20/blow.hpp"
#include "sandtable/rules/vocabulary.hpp"

// What a blow does to a duel. The kernels, the GPU, the exact solver and the replay all come here.
// `N` is an `int` for one trial, or a vector for many.
namespace sandtable::detail::d20 {

/// Not an array, which a GPU would keep in memory rather than in registers.
template <class N>
struct Healths {
  N a, b;
};

template <class N>
struct Landed {
  Struck<N> struck;
  Healths<N> health;
  Mask<N> ends_duel;
  N outcome;  ///< An Outcome, if it does.
};

template <class N>
SANDTABLE_INLINE N number_of(Outcome outcome) {
  return all<N>(static_cast<std::int16_t>(outcome));
}

template <class N, class Number>
SANDTABLE_INLINE Landed<N> land(const BlowOf<Number>& blow, Mask<Number> a_strikes,
                                const D20Faces<N>& faces, Healths<N> before) {
  const Struck<N> struck =
      strike(blow, faces, a_strikes ? before.a : before.b, a_strikes ? before.b : before.a);
  return {struck,
          {a_strikes ? before.a : struck.health, a_strikes ? struck.health : before.b},
          struck.out,
          a_strikes ? number_of<N>(Outcome::a_win) : number_of<N>(Outcome::b_win)};
}

/// The way from one blow to the next.
template <class Number>
struct LinkOf {
  Number step{};
  Number rounds{};  ///< How many begin on the way. Past `max_rounds`, `step` is never reached.

  bool operator==(const LinkOf&) const = default;
};

/// A blow of a plan, and what follows it. With vectors for its numbers, it is another in each lane.
template <class Number>
struct StepOf {
  BlowOf<Number> blow;
  Mask<Number> a_strikes{};
  Mask<Number> forks{};  ///< False if `after_hit` is `after_miss`.
  LinkOf<Number> after_miss;
  LinkOf<Number> after_hit;
};

/// A trial between two blows.
template <class N>
struct DuelState {
  Healths<N> health;
  N round;
  N step;  ///< The step of the plan that is due. Once it is decided, `~outcome`, which is negative.

  [[nodiscard]] SANDTABLE_INLINE Mask<N> goes_on(std::int16_t max_rounds) const {
    return step >= 0 && round <= max_rounds;
  }
  /// An Outcome, once it does not go on.
  [[nodiscard]] SANDTABLE_INLINE N outcome() const {
    return step < 0 ? ~step : number_of<N>(Outcome::stalemate);
  }
  [[nodiscard]] SANDTABLE_INLINE N rounds_fought(std::int16_t max_rounds) const {
    return lower(round, all<N>(max_rounds));
  }
};

/// Where a trial stands once the step's blow has landed in `round`.
template <class N, class Number>
SANDTABLE_INLINE DuelState<N> state_after(const StepOf<Number>& step, const Landed<N>& landed,
                                          N round) {
  N next = all<N>(step.after_miss.step);
  N rounds = all<N>(step.after_miss.rounds);
  if (maybe(step.forks)) {
    next = landed.struck.hit ? all<N>(step.after_hit.step) : next;
    rounds = landed.struck.hit ? all<N>(step.after_hit.rounds) : rounds;
  }
  return {landed.health, landed.ends_duel ? round : round + rounds,
          landed.ends_duel ? ~landed.outcome : next};
}

template <class N, class Number>
SANDTABLE_INLINE DuelState<N> take_step(const StepOf<Number>& step, const D20Faces<N>& faces,
                                        const DuelState<N>& now) {
  return state_after(step, land(step.blow, step.a_strikes, faces, now.health), now.round);
}

}  // namespace sandtable::detail::d20

#pragma once

#include "rules/d20/blow.hpp"
#include "sandtable/rules/vocabulary.hpp"

// What a blow or a tick does to a duel. The kernels, the GPU, the exact solver and the replay all
// come here. `N` is an `int` for one trial, or a vector for many.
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

/// `a_strikes` is a `bool`, or a mask.
template <class N, class Number, class Condition>
SANDTABLE_INLINE Landed<N> land(const BlowOf<Number>& blow, Condition a_strikes,
                                const D20Faces<N>& faces, Healths<N> before) {
  const Struck<N> struck =
      strike(blow, faces, a_strikes ? before.a : before.b, a_strikes ? before.b : before.a);
  return {struck,
          {a_strikes ? struck.striker_health : struck.health,
           a_strikes ? struck.health : struck.striker_health},
          struck.out,
          a_strikes ? number_of<N>(Outcome::a_win) : number_of<N>(Outcome::b_win)};
}

/// The way from one blow or tick to the next.
template <class Number>
struct LinkOf {
  Number step{};
  Number rounds{};  ///< How many begin on the way. Past `max_rounds`, `step` is never reached.

  auto operator<=>(const LinkOf&) const = default;
};

/// A blow of a flowchart, and what follows it. With vectors for its numbers, it is another in each
/// lane.
template <class Number>
struct StepOf {
  BlowOf<Number> blow;
  Mask<Number> a_strikes{};
  bool forks_on_hit = false;    ///< False if in every lane the first two links are the same,
  bool forks_on_wound = false;  ///< and this if the last two are.
  LinkOf<Number> after_miss;
  LinkOf<Number> after_harmless_hit;
  LinkOf<Number> after_wound;
  // If it rolls extra dice, they pick its damage and its last link. See extra_dice.hpp.
  Number first_die{};  ///< 0 if it rolls none.
  Number first_damage{};
  Number first_wound{};

  bool operator==(const StepOf&) const = default;
};

/// One unit's bleeding and healing. It takes no dice. If the unit breaks, its link holds the
/// outcome.
template <class Number>
struct TickOf {
  Mask<Number> is_of_a{};
  Number bleeds{};
  Number heals{};
  Number full{};
  LinkOf<Number> after;

  bool operator==(const TickOf&) const = default;
};

/// A trial between two blows.
template <class N>
struct DuelState {
  Healths<N> health;
  N round;
  N step;  ///< The step or tick that is due. Once it is decided, `~outcome`, which is negative.

  [[nodiscard]] SANDTABLE_INLINE Mask<N> goes_on(std::int16_t max_rounds) const {
    return step >= 0 && round <= all<N>(max_rounds);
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
  const auto take = [&](Mask<N> where, const LinkOf<Number>& link) __attribute__((always_inline)) {
    next = where ? all<N>(link.step) : next;
    rounds = where ? all<N>(link.rounds) : rounds;
  };
  if (step.forks_on_hit) take(landed.struck.hit, step.after_harmless_hit);
  if (step.forks_on_wound) take(landed.struck.wounds, step.after_wound);
  return {landed.health, landed.ends_duel ? round : round + rounds,
          landed.ends_duel ? ~landed.outcome : next};
}

template <class N, class Number>
SANDTABLE_INLINE DuelState<N> take_step(const StepOf<Number>& step, const D20Faces<N>& faces,
                                        const DuelState<N>& now) {
  return state_after(step, land(step.blow, step.a_strikes, faces, now.health), now.round);
}

template <class N, class Number>
SANDTABLE_INLINE DuelState<N> take_tick(const TickOf<Number>& tick, const DuelState<N>& now) {
  const N health =
      higher(N{}, after_tick<N>(tick.is_of_a ? now.health.a : now.health.b, all<N>(tick.bleeds),
                                all<N>(tick.heals), all<N>(tick.full)));
  const N outcome = tick.is_of_a ? number_of<N>(Outcome::b_win) : number_of<N>(Outcome::a_win);
  return {{tick.is_of_a ? health : now.health.a, tick.is_of_a ? now.health.b : health},
          health > 0 ? now.round + tick.after.rounds : now.round,
          health > 0 ? all<N>(tick.after.step) : ~outcome};
}

}  // namespace sandtable::detail::d20

#pragma once

#include <array>
#include <utility>

#include "base/assert.hpp"
#include "engine/kernel/step_table.hpp"
#include "engine/kernel/trial_vectors.hpp"

namespace sandtable::detail {

/// Plays a group of d20 duels, one blow of every trial at a time.
template <class Lanes>
class D20Loop {
 public:
  SANDTABLE_INLINE static void play(const d20::Plan& plan, const TrialGroup& group,
                                    Endings& endings) {
    Trials trials(group, [&](TrialVector& vector, Mask<N> in_group) {
      vector.now = plan.state<N>();
      vector.now.step = in_group ? vector.now.step : all<N>(no_step);
    });

    std::array<StepSet, 2> steps;
    StepSet* now = steps.data();
    StepSet* next = now + 1;
    if (plan.start.rounds <= plan.max_rounds) now->add(plan.start.step);
    for (; now->size > 0 && trials.has_live_vectors(); std::swap(now, next)) {
      next->size = 0;
      for (const std::int16_t number : *now) {
        const d20::Step& step = plan.steps[static_cast<std::size_t>(number)];
        if (step.after_miss.rounds <= plan.max_rounds) next->add(step.after_miss.step);
        if (step.after_hit.rounds <= plan.max_rounds) next->add(step.after_hit.step);
      }
      if constexpr (requires(N n) { Lanes::look_up(n, n); }) {
        if (now->size > 1 && StepTable<Lanes>::serves(plan, now->least())) {
          finish_by_table(plan, trials);
          break;
        }
      }
      trials.for_live([](TrialVector& vector) { vector.draw = vector.dice.draw(d20_outcomes); });
      if (now->size == 1) {
        strike_together(plan, *now->begin(), trials);
      } else {
        strike_apart(plan, *now, trials);
      }
    }

    trials.report(endings, [&](const TrialVector& vector) -> typename Trials::Result {
      const d20::DuelState<N>& end = vector.now;
      return {plan.health[Side::a] - end.health.a, plan.health[Side::b] - end.health.b,
              end.rounds_fought(plan.max_rounds), end.outcome()};
    });
  }

 private:
  using N = typename Lanes::Number;
  using Draw = typename TrialDice<Lanes>::Draw;

  struct TrialVector {
    TrialDice<Lanes> dice;
    d20::DuelState<N> now;
    N was_at;  ///< For `strike_apart`, which comes to a vector once for each step.
    Draw draw;
  };
  using Trials = TrialVectors<Lanes, TrialVector>;

  /// The steps that the trials can be at after the same number of blows.
  struct StepSet {
    std::array<std::int16_t, d20::most_steps_at_once> steps;
    std::size_t size = 0;

    [[nodiscard]] SANDTABLE_INLINE const std::int16_t* begin() const { return steps.data(); }
    [[nodiscard]] SANDTABLE_INLINE const std::int16_t* end() const { return begin() + size; }
    [[nodiscard]] SANDTABLE_INLINE int least() const {
      int least = steps[0];
      for (const int step : *this) least = lower(least, step);
      return least;
    }

    SANDTABLE_INLINE void add(std::int16_t step) {
      for (const std::int16_t known : *this) {
        if (known == step) return;
      }
      SANDTABLE_ASSERT(size < steps.size());
      steps[size++] = step;
    }
  };

  static constexpr std::int16_t no_step = ~static_cast<int>(Outcome::stalemate);

  /// Takes the step in the lanes for which it is due.
  template <class Number>
  SANDTABLE_INLINE static void take_where(Mask<N> due, const d20::StepOf<Number>& step,
                                          TrialVector& vector) {
    if (!maybe(due)) return;
    d20::DuelState<N>& now = vector.now;
    const d20::DuelState<N> next = take_step(step, d20_faces<N>(vector.draw), now);
    now.health.a = due ? next.health.a : now.health.a;
    now.health.b = due ? next.health.b : now.health.b;
    now.round = due ? next.round : now.round;
    now.step = due ? next.step : now.step;
  }

  /// Gives `loop` a copy of the step, which can stay in registers while vectors are written.
  SANDTABLE_INLINE static void with_step(const d20::Plan& plan, std::int16_t number, auto loop) {
    const d20::Step step = plan.steps[static_cast<std::size_t>(number)];
    // NOLINTNEXTLINE(bugprone-branch-clone): each copy of the loop is compiled for one striker.
    if (step.a_strikes) {
      loop(step);
    } else {
      loop(step);
    }
  }

  SANDTABLE_INLINE static void strike_together(const d20::Plan& plan, std::int16_t number,
                                               Trials& trials) {
    with_step(plan, number, [&trials, max_rounds = plan.max_rounds](const d20::Step& step) {
      trials.sift([&](TrialVector& vector) {
        take_where(vector.now.goes_on(max_rounds), step, vector);
        return vector.now.goes_on(max_rounds);
      });
    });
  }

  SANDTABLE_INLINE static void finish_by_table(const d20::Plan& plan, Trials& trials) {
    const StepTable<Lanes> table(plan);
    const std::int16_t max_rounds = plan.max_rounds;
    while (trials.has_live_vectors()) {
      trials.for_live([](TrialVector& vector) { vector.draw = vector.dice.draw(d20_outcomes); });
      trials.sift([&](TrialVector& vector) {
        take_where(vector.now.goes_on(max_rounds), table[vector.now.step], vector);
        return vector.now.goes_on(max_rounds);
      });
    }
  }

  SANDTABLE_INLINE static void strike_apart(const d20::Plan& plan, const StepSet& numbers,
                                            Trials& trials) {
    const std::int16_t max_rounds = plan.max_rounds;
    trials.for_live([&](TrialVector& vector) {
      vector.was_at = vector.now.round <= max_rounds ? vector.now.step : all<N>(no_step);
    });
    for (const std::int16_t number : numbers) {
      with_step(plan, number, [&](const d20::Step& step) {
        trials.for_live(
            [&](TrialVector& vector) { take_where(vector.was_at == number, step, vector); });
      });
    }
    trials.sift([&](const TrialVector& vector) { return vector.now.goes_on(max_rounds); });
  }
};

}  // namespace sandtable::detail

#pragma once

#include <array>
#include <utility>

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
      vector.health = {{all<N>(plan.health[Side::a]), all<N>(plan.health[Side::b])}};
      vector.round = all<N>(plan.start.rounds);
      vector.step = in_group ? all<N>(plan.start.step) : all<N>(ended(Outcome::stalemate));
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
      const Mask<N> decided = vector.step < 0;
      return {plan.health[Side::a] - vector.health[Side::a],
              plan.health[Side::b] - vector.health[Side::b],
              lower(vector.round, all<N>(plan.max_rounds)),
              decided ? ~vector.step : all<N>(static_cast<std::int16_t>(Outcome::stalemate))};
    });
  }

 private:
  using N = typename Lanes::Number;
  using Draw = typename TrialDice<Lanes>::Draw;

  struct TrialVector {
    TrialDice<Lanes> dice;
    BySide<N> health;
    N round;
    N step;    ///< The step of the plan that is due, or `ended(outcome)`.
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
      steps[size++] = step;
    }
  };

  SANDTABLE_INLINE static std::int16_t ended(Outcome outcome) {
    return static_cast<std::int16_t>(~static_cast<int>(outcome));
  }

  SANDTABLE_INLINE static Mask<N> fights_on(const TrialVector& vector, std::int16_t max_rounds) {
    return vector.step >= 0 && vector.round <= max_rounds;
  }

  SANDTABLE_INLINE static void take_step(const d20::Step& step, Mask<N> due, Draw draw,
                                         TrialVector& vector) {
    N& health = vector.health[enemy_of(step.striker)];
    const auto struck = strike(step.blow, d20_faces<N>(draw), vector.health[step.striker], health);
    N next = all<N>(step.after_miss.step);
    N rounds = all<N>(step.after_miss.rounds);
    if (step.forks) {
      next = struck.hit ? all<N>(step.after_hit.step) : next;
      rounds = struck.hit ? all<N>(step.after_hit.rounds) : rounds;
    }
    next = struck.out ? all<N>(ended(win_for(step.striker))) : next;
    rounds = struck.out ? N{} : rounds;
    health = due ? struck.health : health;
    vector.round = due ? vector.round + rounds : vector.round;
    vector.step = due ? next : vector.step;
  }

  SANDTABLE_INLINE static void strike_together(const d20::Plan& plan, std::int16_t number,
                                               Trials& trials) {
    // Copies, which the compiler can keep in registers while vectors are written.
    const d20::Step step = plan.steps[static_cast<std::size_t>(number)];
    const std::int16_t max_rounds = plan.max_rounds;
    trials.sift([&](TrialVector& vector) {
      take_step(step, fights_on(vector, max_rounds), vector.draw, vector);
      return fights_on(vector, max_rounds);
    });
  }

  SANDTABLE_INLINE static void take_own_steps(const auto& step, Mask<N> due, TrialVector& vector) {
    auto& [a, b] = vector.health.values;
    const N target = step.a_strikes ? b : a;
    const auto struck =
        strike(step.blow, d20_faces<N>(vector.draw), step.a_strikes ? a : b, target);
    const N health = due ? struck.health : target;
    a = step.a_strikes ? a : health;
    b = step.a_strikes ? health : b;
    const N end = step.a_strikes ? all<N>(ended(Outcome::a_win)) : all<N>(ended(Outcome::b_win));
    const N next = struck.hit ? step.step_after_hit : step.step_after_miss;
    const N rounds = struck.hit ? step.rounds_after_hit : step.rounds_after_miss;
    vector.round = due ? vector.round + (struck.out ? N{} : rounds) : vector.round;
    vector.step = due ? (struck.out ? end : next) : vector.step;
  }

  SANDTABLE_INLINE static void finish_by_table(const d20::Plan& plan, Trials& trials) {
    const StepTable<Lanes> table(plan);
    const std::int16_t max_rounds = plan.max_rounds;
    while (trials.has_live_vectors()) {
      trials.for_live([](TrialVector& vector) { vector.draw = vector.dice.draw(d20_outcomes); });
      trials.sift([&](TrialVector& vector) {
        take_own_steps(table[vector.step], fights_on(vector, max_rounds), vector);
        return fights_on(vector, max_rounds);
      });
    }
  }

  SANDTABLE_INLINE static void strike_apart(const d20::Plan& plan, const StepSet& numbers,
                                            Trials& trials) {
    const std::int16_t max_rounds = plan.max_rounds;
    trials.for_live([&](TrialVector& vector) {
      vector.was_at = vector.round <= max_rounds ? vector.step : all<N>(ended(Outcome::stalemate));
    });
    for (const std::int16_t number : numbers) {
      const d20::Step step = plan.steps[static_cast<std::size_t>(number)];
      trials.for_live([&](TrialVector& vector) {
        take_step(step, vector.was_at == number, vector.draw, vector);
      });
    }
    trials.sift([&](const TrialVector& vector) { return fights_on(vector, max_rounds); });
  }
};

}  // namespace sandtable::detail

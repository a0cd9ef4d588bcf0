#pragma once

#include <array>
#include <utility>

#include "engine/kernel/step_table.hpp"
#include "engine/kernel/trial_vectors.hpp"

namespace sandtable::detail {

/// Plays a heat of d20 duels, one blow of every trial at a time.
template <class Lanes>
class D20Loop {
 public:
  SANDTABLE_INLINE static void play(const d20::Plan& plan, const Heat& heat, Endings& endings) {
    Trials field(heat, [&](Pack& pack, Mask<N> in_heat) {
      pack.health = {{all<N>(plan.health[Side::a]), all<N>(plan.health[Side::b])}};
      pack.round = all<N>(plan.start.rounds);
      pack.step = in_heat ? all<N>(plan.start.step) : all<N>(ended(Outcome::stalemate));
    });

    std::array<Abreast, 2> steps;
    Abreast* now = steps.data();
    Abreast* next = now + 1;
    if (plan.start.rounds <= plan.max_rounds) now->add(plan.start.step);
    for (; now->size > 0 && field.has_live_packs(); std::swap(now, next)) {
      next->size = 0;
      for (const std::int16_t number : *now) {
        const d20::Step& step = plan.steps[static_cast<std::size_t>(number)];
        if (step.after_miss.rounds <= plan.max_rounds) next->add(step.after_miss.step);
        if (step.after_hit.rounds <= plan.max_rounds) next->add(step.after_hit.step);
      }
      if constexpr (requires(N n) { Lanes::look_up(n, n); }) {
        if (now->size > 1 && StepTable<Lanes>::serves(plan, now->least())) {
          finish_by_table(plan, field);
          break;
        }
      }
      field.for_live([](Pack& pack) { pack.draw = pack.dice.draw(d20_outcomes); });
      if (now->size == 1) {
        strike_together(plan, *now->begin(), field);
      } else {
        strike_apart(plan, *now, field);
      }
    }

    field.report(endings, [&](const Pack& pack) -> typename Trials::Result {
      const Mask<N> decided = pack.step < 0;
      return {plan.health[Side::a] - pack.health[Side::a],
              plan.health[Side::b] - pack.health[Side::b],
              lower(pack.round, all<N>(plan.max_rounds)),
              decided ? ~pack.step : all<N>(static_cast<std::int16_t>(Outcome::stalemate))};
    });
  }

 private:
  using N = typename Lanes::Number;
  using Draw = typename TrialDice<Lanes>::Draw;

  struct Pack {
    TrialDice<Lanes> dice;
    BySide<N> health;
    N round;
    N step;    ///< The step of the plan that is due, or `ended(outcome)`.
    N was_at;  ///< For `strike_apart`, which comes to a pack once for each step.
    Draw draw;
  };
  using Trials = Field<Lanes, Pack>;

  /// The steps that the trials can be at after the same number of blows.
  struct Abreast {
    std::array<std::int16_t, d20::most_steps_abreast> steps;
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

  SANDTABLE_INLINE static Mask<N> fights_on(const Pack& pack, std::int16_t max_rounds) {
    return pack.step >= 0 && pack.round <= max_rounds;
  }

  SANDTABLE_INLINE static void take_step(const d20::Step& step, Mask<N> due, Draw draw,
                                         Pack& pack) {
    N& health = pack.health[enemy_of(step.striker)];
    const auto struck = strike(step.blow, d20_faces<N>(draw), pack.health[step.striker], health);
    N next = all<N>(step.after_miss.step);
    N rounds = all<N>(step.after_miss.rounds);
    if (step.forks) {
      next = struck.hit ? all<N>(step.after_hit.step) : next;
      rounds = struck.hit ? all<N>(step.after_hit.rounds) : rounds;
    }
    next = struck.out ? all<N>(ended(win_for(step.striker))) : next;
    rounds = struck.out ? N{} : rounds;
    health = due ? struck.health : health;
    pack.round = due ? pack.round + rounds : pack.round;
    pack.step = due ? next : pack.step;
  }

  SANDTABLE_INLINE static void strike_together(const d20::Plan& plan, std::int16_t number,
                                               Trials& field) {
    // Copies, which the compiler can keep in registers while packs are written.
    const d20::Step step = plan.steps[static_cast<std::size_t>(number)];
    const std::int16_t max_rounds = plan.max_rounds;
    field.sift([&](Pack& pack) {
      take_step(step, fights_on(pack, max_rounds), pack.draw, pack);
      return fights_on(pack, max_rounds);
    });
  }

  SANDTABLE_INLINE static void take_own_steps(const auto& step, Mask<N> due, Pack& pack) {
    auto& [a, b] = pack.health.values;
    const N target = step.a_strikes ? b : a;
    const auto struck = strike(step.blow, d20_faces<N>(pack.draw), step.a_strikes ? a : b, target);
    const N health = due ? struck.health : target;
    a = step.a_strikes ? a : health;
    b = step.a_strikes ? health : b;
    const N end = step.a_strikes ? all<N>(ended(Outcome::a_win)) : all<N>(ended(Outcome::b_win));
    const N next = struck.hit ? step.step_after_hit : step.step_after_miss;
    const N rounds = struck.hit ? step.rounds_after_hit : step.rounds_after_miss;
    pack.round = due ? pack.round + (struck.out ? N{} : rounds) : pack.round;
    pack.step = due ? (struck.out ? end : next) : pack.step;
  }

  SANDTABLE_INLINE static void finish_by_table(const d20::Plan& plan, Trials& field) {
    const StepTable<Lanes> table(plan);
    const std::int16_t max_rounds = plan.max_rounds;
    while (field.has_live_packs()) {
      field.for_live([](Pack& pack) { pack.draw = pack.dice.draw(d20_outcomes); });
      field.sift([&](Pack& pack) {
        take_own_steps(table[pack.step], fights_on(pack, max_rounds), pack);
        return fights_on(pack, max_rounds);
      });
    }
  }

  SANDTABLE_INLINE static void strike_apart(const d20::Plan& plan, const Abreast& numbers,
                                            Trials& field) {
    const std::int16_t max_rounds = plan.max_rounds;
    field.for_live([&](Pack& pack) {
      pack.was_at = pack.round <= max_rounds ? pack.step : all<N>(ended(Outcome::stalemate));
    });
    for (const std::int16_t number : numbers) {
      const d20::Step step = plan.steps[static_cast<std::size_t>(number)];
      field.for_live([&](Pack& pack) { take_step(step, pack.was_at == number, pack.draw, pack); });
    }
    field.sift([&](const Pack& pack) { return fights_on(pack, max_rounds); });
  }
};

}  // namespace sandtable::detail

#pragma once

#include <array>
#include <utility>

#include "engine/kernel/d20_in_step.hpp"
#include "engine/kernel/extra_dice_in_lanes.hpp"
#include "engine/kernel/look_up.hpp"

namespace sandtable::detail {

/// Plays a group of d20 duels, one blow of every trial at a time.
template <class Lanes>
class D20Loop {
 public:
  SANDTABLE_INLINE static void play(const d20::Flowchart& chart, const FlowchartTables& tables,
                                    const TrialGroup& group, Endings& endings) {
    Trials trials(group, [&](TrialVector& vector, Mask<N> in_group) {
      vector.now = chart.state<N>();
      vector.now.round = TrialVector::round_of(chart.start, chart.max_rounds);
      vector.now.step = in_group ? vector.now.step : all<N>(no_step);
    });

    const d20::Link parting = D20InStep<Lanes>::play(chart, tables, trials);
    trials.for_live([&](TrialVector& vector) {
      const d20::DuelState<N> there{vector.now.health,
                                    TrialVector::round_of(parting, chart.max_rounds),
                                    all<N>(parting.step)};
      vector.move_where(vector.now.step >= 0, there);
    });
    if (parting.rounds <= chart.max_rounds) play_by_look_up(chart, tables, trials);

    trials.report(endings, [&](const TrialVector& vector) -> typename Trials::Result {
      const d20::DuelState<N>& end = vector.now;
      return {end.health.a, end.health.b, vector.rounds_fought(chart.max_rounds), end.outcome()};
    });
  }

 private:
  using N = typename Lanes::Number;
  using TrialVector = D20Vector<Lanes>;
  using Draw = typename TrialVector::Draw;
  using Trials = D20Trials<Lanes>;

  static constexpr bool is_scalar = Lanes::width == 1;
  static constexpr std::int16_t no_step = ~static_cast<int>(Outcome::stalemate);

  /// Takes the step in the lanes for which it is due.
  template <class Number>
  SANDTABLE_INLINE static void take_where(Mask<N> due, const d20::StepOf<Number>& step, Draw draw,
                                          TrialVector& vector) {
    if (maybe(due)) vector.move_where(due, take_step(step, d20_faces<N>(draw), vector.now));
  }

  SANDTABLE_INLINE static void play_by_look_up(const d20::Flowchart& chart,
                                               const FlowchartTables& tables, Trials& trials) {
    while (trials.go_on()) {
      pack_if_sparse(trials);
      if constexpr (!has_byte_lanes<N>) {
        while (!chart.ticks.empty() && tick_by_look_up(chart, tables, trials)) continue;
        if (chart.steps.empty()) return;
        if (!chart.dice.empty()) {
          strike_with_extra_dice(chart, tables, trials);
          continue;
        }
      }
      strike_by_look_up(chart, tables, trials);
    }
  }

  SANDTABLE_INLINE static void strike_by_look_up(const d20::Flowchart& chart,
                                                 const FlowchartTables& tables, Trials& trials) {
    const d20::FlowchartStart start = chart;
    const auto roll = [](TrialVector & vector) __attribute__((always_inline)) {
      return vector.dice.draw(d20_outcomes);
    };
    with_items<Lanes>(
        chart.steps, tables.steps, [&](auto step_at) __attribute__((always_inline)) {
          with_known_flags(
              tables.shared, [&](const SharedFields shared) __attribute__((always_inline)) {
                trials.sift(
                    roll, [&](TrialVector & vector, Draw draw) __attribute__((always_inline)) {
                      const Mask<N> due = vector.goes_on();
                      auto&& step = step_at(start.versions.due_in(vector.now), due);
                      if constexpr (!is_scalar) shared.fill_in(step);
                      take_where(due, step, draw, vector);
                      return vector.going();
                    });
              });
        });
  }

  SANDTABLE_INLINE static void strike_with_extra_dice(const d20::Flowchart& chart,
                                                      const FlowchartTables& tables,
                                                      Trials& trials) {
    const d20::FlowchartStart start = chart;
    const SharedFields shared = tables.shared;
    with_items<Lanes>(
        chart.steps, tables.steps, [&](auto step_at) __attribute__((always_inline)) {
          trials.sift([&](TrialVector & vector) __attribute__((always_inline)) {
            const Mask<N> due = vector.goes_on();
            auto&& step = step_at(start.versions.due_in(vector.now), due);
            if constexpr (is_scalar) {
              if (due) vector.now = roll_step(step, chart.extra_dice(), vector.dice, vector.now);
            } else {
              shared.fill_in(step);
              const Draw draw = vector.dice.draw(d20_outcomes);
              ExtraDiceInLanes<Lanes>::roll(chart, tables, due, vector.dice, step);
              take_where(due, step, draw, vector);
            }
            return vector.going();
          });
        });
  }

  /// For the commonest flowcharts, gives `loop` flags that are constants.
  SANDTABLE_INLINE static void with_known_flags(SharedFields shared, auto loop) {
    const auto with = [&](bool second_die, bool forks_on_hit, bool forks_on_wound)
        __attribute__((always_inline)) {
      loop(shared.with_flags(second_die, forks_on_hit, forks_on_wound));
    };
    if (!is_scalar && shared.has_only_common_parts()) {
      if (!shared.rare_parts.second_die && !shared.forks_on_hit)
        return shared.forks_on_wound ? with(false, false, true) : with(false, false, false);
      if (!shared.forks_on_wound) return with(true, true, false);
    }
    loop(shared);
  }

  /// Takes one tick in each lane that is at one. True if some lane is then at another.
  SANDTABLE_INLINE static bool tick_by_look_up(const d20::Flowchart& chart,
                                               const FlowchartTables& tables, Trials& trials) {
    const d20::FlowchartStart start = chart;
    const auto is_at_tick = [&](const TrialVector& vector) {
      return vector.now.step >= start.first_tick && vector.goes_on();
    };
    Mask<N> has_more{};
    with_items<Lanes>(
        chart.ticks, tables.ticks, [&](auto tick_at) __attribute__((always_inline)) {
          trials.for_live([&](TrialVector& vector) {
            const Mask<N> due = is_at_tick(vector);
            if (!maybe(due)) return;
            const N index = start.versions.due_in(vector.now) - start.first_tick;
            vector.move_where(due, take_tick(tick_at(index, due), vector.now));
            has_more = has_more || is_at_tick(vector);
          });
        });
    return Lanes::any(has_more);
  }
};

}  // namespace sandtable::detail

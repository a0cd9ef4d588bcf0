#pragma once

#include <array>
#include <utility>

#include "engine/kernel/extra_dice_in_lanes.hpp"
#include "engine/kernel/look_up.hpp"
#include "engine/kernel/trial_vectors.hpp"

namespace sandtable::detail {

/// Plays a group of d20 duels, one blow of every trial at a time.
template <class Lanes>
class D20Loop {
 public:
  SANDTABLE_INLINE static void play(const d20::Flowchart& chart, const FlowchartTables& tables,
                                    const TrialGroup& group, Endings& endings) {
    Trials trials(group, [&](TrialVector& vector, Mask<N> in_group) {
      vector.now = chart.state<N>();
      vector.now.step = in_group ? vector.now.step : all<N>(no_step);
    });

    const bool starts_together = chart.ticks.empty() && chart.versions.empty();
    const d20::Link parting = starts_together ? play_in_step(chart, trials) : chart.start;
    trials.for_live([&](TrialVector& vector) {
      const d20::DuelState<N> there{vector.now.health, all<N>(parting.rounds),
                                    all<N>(parting.step)};
      move_where(vector.now.step >= 0, there, vector.now);
    });
    if (parting.rounds <= chart.max_rounds) play_by_look_up(chart, tables, trials);

    trials.report(endings, [&](const TrialVector& vector) -> typename Trials::Result {
      const d20::DuelState<N>& end = vector.now;
      return {end.health.a, end.health.b, end.rounds_fought(chart.max_rounds), end.outcome()};
    });
  }

 private:
  using N = typename Lanes::Number;
  using Draw = typename TrialDice<Lanes>::Draw;

  struct TrialVector {
    TrialDice<Lanes> dice;
    d20::DuelState<N> now;
    Draw rolled;
  };
  using Trials = TrialVectors<Lanes, TrialVector>;

  static constexpr bool is_scalar = Lanes::width == 1;
  static constexpr std::int16_t no_step = ~static_cast<int>(Outcome::stalemate);

  /// Negative unless `goes_on`.
  SANDTABLE_INLINE static N going(const TrialVector& vector, std::int16_t max_rounds) {
    return vector.now.step | (max_rounds - vector.now.round);
  }

  SANDTABLE_INLINE static void pack_if_sparse(const d20::Flowchart& chart, Trials& trials) {
    trials.pack_if_sparse([max_rounds = chart.max_rounds](const TrialVector& vector) {
      return going(vector, max_rounds);
    });
  }

  SANDTABLE_INLINE static void move_where(Mask<N> due, const d20::DuelState<N>& next,
                                          d20::DuelState<N>& now) {
    now.health.a = due ? next.health.a : now.health.a;
    now.health.b = due ? next.health.b : now.health.b;
    now.round = due ? next.round : now.round;
    now.step = due ? next.step : now.step;
  }

  /// Takes the step in the lanes for which it is due.
  template <class Number>
  SANDTABLE_INLINE static void take_where(Mask<N> due, const d20::StepOf<Number>& step, Draw draw,
                                          d20::DuelState<N>& now) {
    if (maybe(due)) move_where(due, take_step(step, d20_faces<N>(draw), now), now);
  }

  /// Plays up to the first fork, and gives that step and its round. Until then the trials that go
  /// on are all at one step, which their own `step` does not follow. Most duels never fork.
  SANDTABLE_INLINE static d20::Link play_in_step(const d20::Flowchart& chart, Trials& trials) {
    d20::Link at = chart.start;
    while (at.rounds <= chart.max_rounds && trials.go_on()) {
      const d20::Step& step = chart.steps[static_cast<std::size_t>(at.step)];
      if (step.forks_on_hit || step.forks_on_wound || step.first_die != 0) break;
      pack_if_sparse(chart, trials);
      d20::Blow blow = step.blow;
      if (blow.rare_parts == d20::RareParts{}) {
        // With its flags as constants, the commonest kind gets loops of its own.
        blow.rare_parts = {};
        step.a_strikes ? strike_in_step(blow, true, at.rounds, trials)
                       : strike_in_step(blow, false, at.rounds, trials);
      } else {
        strike_in_step(blow, step.a_strikes, at.rounds, trials);
      }
      at = {step.after_miss.step, static_cast<std::int16_t>(at.rounds + step.after_miss.rounds)};
    }
    return at;
  }

  SANDTABLE_INLINE static void strike_in_step(const d20::Blow& blow, bool a_strikes,
                                              std::int16_t round, Trials& trials) {
    const bool has_second_die = blow.rare_parts.second_die;
    const auto roll = [&](TrialDice<Lanes>& dice) {
      return dice.draw(has_second_die ? d20_outcomes : two_d20_outcomes);
    };
    trials.sift(roll, [&](TrialVector& vector, Draw draw) {
      const D20Faces<N> faces = has_second_die ? d20_faces<N>(draw) : two_d20_faces<N>(draw);
      const Mask<N> due = vector.now.step >= 0;
      const d20::Landed<N> landed = land(blow, a_strikes, faces, vector.now.health);
      move_where(due, {landed.health, all<N>(round), vector.now.step}, vector.now);
      vector.now.step = due && landed.ends_duel ? ~landed.outcome : vector.now.step;
      return vector.now.step;
    });
  }

  SANDTABLE_INLINE static void play_by_look_up(const d20::Flowchart& chart,
                                               const FlowchartTables& tables, Trials& trials) {
    while (trials.go_on()) {
      pack_if_sparse(chart, trials);
      while (!chart.ticks.empty() && tick_by_look_up(chart, tables, trials)) continue;
      if (chart.steps.empty()) return;
      chart.dice.empty() ? strike_by_look_up(chart, tables, trials)
                         : strike_with_extra_dice(chart, tables, trials);
    }
  }

  /// Calls `loop(look_up)`, where `look_up(index, is_wanted)` gives each lane that item of the
  /// list.
  template <template <class> class ItemOf>
  SANDTABLE_INLINE static void with_items(const std::vector<ItemOf<std::int16_t>>& list,
                                          const FieldTable& table, auto loop) {
    if constexpr (is_scalar) {
      loop([items = list.data()](int index, bool is_wanted) -> auto& {
        return items[is_wanted ? index : 0];
      });
    } else {
      with_look_up<Lanes>(
          table, [&](auto look_up) __attribute__((always_inline)) {
            loop([look_up](N index, Mask<N> is_wanted) __attribute__((always_inline)) {
              ItemOf<N> item;
              look_up(index, is_wanted, item);
              return item;
            });
          });
    }
  }

  SANDTABLE_INLINE static void strike_by_look_up(const d20::Flowchart& chart,
                                                 const FlowchartTables& tables, Trials& trials) {
    const d20::FlowchartStart start = chart;
    const auto roll = [](TrialDice<Lanes> & dice) __attribute__((always_inline)) {
      return dice.draw(d20_outcomes);
    };
    with_items(
        chart.steps, tables.steps, [&](auto step_at) __attribute__((always_inline)) {
          with_known_flags(
              tables.shared, [&](const SharedFields shared) __attribute__((always_inline)) {
                trials.sift(
                    roll, [&](TrialVector & vector, Draw draw) __attribute__((always_inline)) {
                      const Mask<N> due = vector.now.goes_on(start.max_rounds);
                      auto&& step = step_at(start.versions.due_in(vector.now), due);
                      if constexpr (!is_scalar) shared.fill_in(step);
                      take_where(due, step, draw, vector.now);
                      return going(vector, start.max_rounds);
                    });
              });
        });
  }

  SANDTABLE_INLINE static void strike_with_extra_dice(const d20::Flowchart& chart,
                                                      const FlowchartTables& tables,
                                                      Trials& trials) {
    const d20::FlowchartStart start = chart;
    const SharedFields shared = tables.shared;
    with_items(
        chart.steps, tables.steps, [&](auto step_at) __attribute__((always_inline)) {
          trials.sift([&](TrialVector & vector) __attribute__((always_inline)) {
            const Mask<N> due = vector.now.goes_on(start.max_rounds);
            auto&& step = step_at(start.versions.due_in(vector.now), due);
            if constexpr (is_scalar) {
              if (due) vector.now = roll_step(step, chart.extra_dice(), vector.dice, vector.now);
            } else {
              shared.fill_in(step);
              const Draw draw = vector.dice.draw(d20_outcomes);
              ExtraDiceInLanes<Lanes>::roll(chart, tables, due, vector.dice, step);
              take_where(due, step, draw, vector.now);
            }
            return going(vector, start.max_rounds);
          });
        });
  }

  /// For the commonest flowcharts, gives `loop` flags that are constants, so that it looks up fewer
  /// fields.
  SANDTABLE_INLINE static void with_known_flags(SharedFields shared, auto loop) {
    const auto with = [&](bool second_die, bool forks_on_hit, bool forks_on_wound)
        __attribute__((always_inline)) {
      shared.rare_parts = {.second_die = second_die};
      shared.forks_on_hit = forks_on_hit;
      shared.forks_on_wound = forks_on_wound;
      loop(shared);
    };
    if (is_scalar || shared.rare_parts.loss_on_failure || shared.rare_parts.drain ||
        shared.rare_parts.fumble || shared.rare_parts.keen)
      return loop(shared);
    if (!shared.rare_parts.second_die && !shared.forks_on_hit)
      return shared.forks_on_wound ? with(false, false, true) : with(false, false, false);
    return shared.forks_on_wound ? loop(shared) : with(true, true, false);
  }

  /// Takes one tick in each lane that is at one. True if some lane is then at another.
  SANDTABLE_INLINE static bool tick_by_look_up(const d20::Flowchart& chart,
                                               const FlowchartTables& tables, Trials& trials) {
    const d20::FlowchartStart start = chart;
    const auto is_at_tick = [&](const d20::DuelState<N>& now) {
      return now.step >= start.first_tick && now.round <= start.max_rounds;
    };
    Mask<N> has_more{};
    with_items(
        chart.ticks, tables.ticks, [&](auto tick_at) __attribute__((always_inline)) {
          trials.for_live([&](TrialVector& vector) {
            const Mask<N> due = is_at_tick(vector.now);
            if (!maybe(due)) return;
            const N index = start.versions.due_in(vector.now) - start.first_tick;
            move_where(due, take_tick(tick_at(index, due), vector.now), vector.now);
            has_more = has_more || is_at_tick(vector.now);
          });
        });
    return Lanes::any(has_more);
  }
};

}  // namespace sandtable::detail

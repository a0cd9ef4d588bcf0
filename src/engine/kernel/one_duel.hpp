#pragma once

#include "dice/faces.hpp"
#include "dice/trial_dice.hpp"
#include "rules/d20/flowchart.hpp"
#include "rules/ending.hpp"
#include "rules/us3d6/duel.hpp"

// One trial of a flowchart, from start to finish: what a CUDA thread does, and a campaign.

namespace sandtable::detail {

/// Takes the step or tick that is due.
template <class Steps>
SANDTABLE_INLINE d20::DuelState<int> take_due(const d20::FlowchartStart& chart, const Steps& steps,
                                              const d20::Tick* ticks,
                                              const d20::ExtraDice& extra_dice,
                                              TrialDice<ScalarLanes>& dice,
                                              const d20::DuelState<int>& now) {
  const int due = chart.versions.due_in(now);
  return due < chart.first_tick ? roll_step(steps[due], extra_dice, dice, now)
                                : take_tick(ticks[due - chart.first_tick], now);
}

SANDTABLE_INLINE Ending ending_at(const d20::FlowchartStart& chart,
                                  const d20::DuelState<int>& end) {
  return ending_with(static_cast<Outcome>(end.outcome()), end.rounds_fought(chart.max_rounds),
                     {{chart.health[Side::a], chart.health[Side::b]}},
                     {{end.health.a, end.health.b}});
}

/// `start` may have other healths than the chart's own.
inline Ending play_one(const d20::FlowchartStart& start, const d20::Flowchart& chart,
                       TrialDice<ScalarLanes> dice) {
  d20::DuelState<int> now = start.state<int>();
  while (now.goes_on(start.max_rounds))
    now = take_due(start, chart.steps.data(), chart.ticks.data(), chart.extra_dice(), dice, now);
  return ending_at(start, now);
}

SANDTABLE_INLINE Ending play_one(const us3d6::FlowchartStart& chart, const std::int16_t* edges,
                                 TrialDice<ScalarLanes> dice) {
  int a = chart.strength[Side::a];
  int b = chart.strength[Side::b];
  int rounds = 0;
  while (a > 0 && b > 0 && rounds < chart.max_rounds) {
    const D6Faces<int> faces = d6_faces<int>(dice.draw(d6_outcomes));
    const auto clashed =
        clash(chart.round(++rounds, edges), chart.losses, faces.a.total(), faces.b.total(), a, b);
    a = us3d6::strength_after(a, clashed.a_loss);
    b = us3d6::strength_after(b, clashed.b_loss);
  }
  return ending_with(static_cast<Outcome>(us3d6::outcome_at(a, b)), rounds,
                     {{chart.strength[Side::a], chart.strength[Side::b]}}, {{a, b}});
}

}  // namespace sandtable::detail

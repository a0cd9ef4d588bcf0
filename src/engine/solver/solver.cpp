#include "engine/solver/solver.hpp"

#include <algorithm>
#include <limits>

#include <fmt/format.h>

#include "base/assert.hpp"
#include "base/overloaded.hpp"
#include "base/text.hpp"
#include "rules/d20/flowchart.hpp"

namespace sandtable::detail {
namespace {

std::int64_t pairs_of(const Engagement& engagement) {
  const Stakes stakes = stakes_of(engagement);
  return std::int64_t{stakes.full[Side::a]} * stakes.full[Side::b];
}

std::int64_t turn_states_in(const d20::Duel& duel) {
  // This spares nearly every match-up from needing a flowchart.
  if (!may_fork(duel)) return 1;

  const std::optional<d20::Flowcharts> charts = flowchart_of(duel);
  if (!charts) return limits::states + 1;
  std::int64_t turn_states = 1;
  for (const d20::Flowchart& chart : charts->by_leader.values) {
    if (chart.forks()) turn_states = std::max(turn_states, std::int64_t{std::ssize(chart.beats)});
  }
  return turn_states;
}

std::int64_t turn_states_in(const us3d6::Duel& /*duel*/) { return 1; }

std::int64_t turn_states_in(const personal::Duel& duel) {
  const auto& [a, b] = duel.fighters.values;
  return std::int64_t{std::max(1, a.ruins_to_win)} * std::max(1, b.ruins_to_win);
}

std::int64_t turn_states_in(const SharedBattle& /*battle*/) { SANDTABLE_UNREACHABLE(); }

Distribution solve_within(const Engagement& engagement, double most_work, const Pulse& pulse) {
  Meter meter(stakes_of(engagement), most_work, pulse);
  return std::visit(
      Overloaded{[&](const auto& duel) { return solve(duel, meter); },
                 [](const SharedBattle&) -> Distribution { SANDTABLE_UNREACHABLE(); }},
      engagement);
}

}  // namespace

std::int64_t states_of(const Engagement& engagement) {
  return pairs_of(engagement) *
         std::visit([](const auto& fight) { return turn_states_in(fight); }, engagement);
}

bool is_solvable(const Engagement& engagement) {
  return battle_in(engagement) == nullptr && states_of(engagement) <= limits::states;
}

void require_solvable(const Engagement& engagement, std::string_view subject) {
  if (is_solvable(engagement)) return;
  if (battle_in(engagement) != nullptr)
    throw InputError(
        fmt::format("{} is a battle, which cannot be solved; the method auto samples it", subject));
  if (const auto* duel = std::get_if<d20::Duel>(&engagement);
      duel != nullptr && !flowchart_of(*duel)) {
    throw InputError(fmt::format(
        "the effects of {} combine in too many ways to solve; the method auto samples it",
        subject));
  }
  throw InputError(fmt::format(
      "{} has {} states to solve, which is past the limit of {}; the method auto samples it",
      subject, with_commas(states_of(engagement)), with_commas(limits::states)));
}

Distribution solve(const Engagement& engagement, const Pulse& pulse) {
  return solve_within(engagement, std::numeric_limits<double>::infinity(), pulse);
}

std::optional<Distribution> solve_unless_slower(const Engagement& engagement, double trials,
                                                const Pulse& pulse) {
  constexpr double always_worth_it = 3e8;  // About a third of a second.
  constexpr double work_of_a_trial = 300;
  try {
    return solve_within(engagement, always_worth_it + work_of_a_trial * trials, pulse);
  } catch (const Meter::Exhausted&) {
    return std::nullopt;
  }
}

}  // namespace sandtable::detail

#include "engine/solver/solver.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/text.hpp"
#include "rules/d20/plan.hpp"

namespace sandtable::detail {
namespace {

std::int64_t pairs_of(const Engagement& engagement) {
  const Stakes stakes = stakes_of(engagement);
  return std::int64_t{stakes.full[Side::a]} * stakes.full[Side::b];
}

}  // namespace

std::int64_t states_of(const Engagement& engagement) {
  std::int64_t positions = 1;
  if (const auto* duel = std::get_if<personal::Duel>(&engagement)) {
    for (const personal::Combatant& fighter : duel->fighters.values)
      positions *= std::max(1, fighter.ruins_to_win);
  }
  if (const auto* duel = std::get_if<d20::Duel>(&engagement)) {
    for (const Side leader : d20::leaders_of(duel->first)) {
      const std::vector<d20::Step> steps = plan_duel(*duel, leader).steps;
      if (std::ranges::any_of(steps, &d20::Step::forks))
        positions = std::max(positions, std::ssize(steps));
    }
  }
  return pairs_of(engagement) * positions;
}

bool is_solvable(const Engagement& engagement) {
  if (battle_in(engagement) != nullptr) return false;
  // The first test spares nearly every match-up from being planned.
  return pairs_of(engagement) * d20::most_steps_at_once <= limits::states ||
         states_of(engagement) <= limits::states;
}

void require_solvable(const Engagement& engagement, std::string_view subject) {
  if (is_solvable(engagement)) return;
  if (battle_in(engagement) != nullptr)
    throw InputError(fmt::format(
        "--method exact: {} is a battle, which cannot be solved; --method auto samples it",
        subject));
  throw InputError(fmt::format(
      "--method exact: {} has {} states, which is past the limit of {}; --method auto samples it",
      subject, with_commas(states_of(engagement)), with_commas(limits::states)));
}

Distribution solve(const Engagement& engagement) {
  if (const auto* duel = std::get_if<d20::Duel>(&engagement)) return solve(*duel);
  if (const auto* duel = std::get_if<us3d6::Duel>(&engagement)) return solve(*duel);
  return solve(std::get<personal::Duel>(engagement));
}

}  // namespace sandtable::detail

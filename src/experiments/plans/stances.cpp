#include "experiments/plans/stances.hpp"

#include <algorithm>

#include "battle/choices.hpp"
#include "experiments/odds_finder.hpp"
#include "rules/systems.hpp"

namespace sandtable::detail {
namespace {

/// A stance that is this near the best gives way to none that comes later.
constexpr double near_enough = 0.005;

std::size_t pairs_in(const OpenJob& open) {
  return open.options[Side::a].size() * open.options[Side::b].size();
}

/// `scores` are side a's, with b's stance changing fastest.
SidePlan plan_of(Side side, const OpenJob& open, std::span<const double> scores) {
  const std::size_t columns = open.options[Side::b].size();
  std::vector<double> guarantees(open.options[side].size(), 1);
  for (std::size_t pair = 0; pair < scores.size(); ++pair) {
    double& least = guarantees[side == Side::a ? pair / columns : pair % columns];
    least = std::min(least, side == Side::a ? scores[pair] : 1 - scores[pair]);
  }
  const double highest = std::ranges::max(guarantees);
  const auto chosen = std::ranges::find_if(
      guarantees, [&](double guarantee) { return guarantee >= highest - near_enough; });
  return {{{.stance =
                open.options[side][static_cast<std::size_t>(chosen - guarantees.begin())].stance}},
          std::max(0.0, *chosen)};
}

}  // namespace

OpenJob duel_job(System system, const Rules& rules, const Unit& a, const Unit& b,
                 const Terms& terms, Stream stream) {
  OpenJob open{{make_engagement(system, rules, a, b, terms), stream}};
  if (terms.play != Play::best || !facts_of(system).has_tiles) return open;
  const BySide<const Unit*> units{{&a, &b}};
  for (const Side side : every<Side>()) {
    for (const Stance stance : stances_open_to(*units[side], system))
      open.options[side].push_back(
          {stance, d20::combatant(rules.d20, *units[side], stance, *units[enemy_of(side)])});
  }
  return open;
}

void take_stances(OpenJob& open, BySide<Stance> stances) {
  for (const Side side : every<Side>()) {
    std::get<d20::Duel>(open.job.engagement).units[side] =
        std::ranges::find(open.options[side], stances[side], &OpenJob::Option::stance)->combatant;
  }
}

std::vector<Plans> choose_stances(std::span<OpenJob> jobs, const JobSettings& settings,
                                  OddsFinder& finder) {
  std::vector<std::pair<OpenJob*, BySide<Stance>>> pairs;
  for (OpenJob& open : jobs) {
    if (open.precedent != nullptr && *open.precedent) {
      take_stances(open, **open.precedent);
      open.options = {};
    }
    for (const OpenJob::Option& a : open.options[Side::a]) {
      for (const OpenJob::Option& b : open.options[Side::b])
        pairs.push_back({&open, {{a.stance, b.stance}}});
    }
  }
  std::vector<double> scores;
  finder.try_out(
      pairs.size(),
      [&](std::size_t pair) -> Job {
        take_stances(*pairs[pair].first, pairs[pair].second);
        const Job& job = pairs[pair].first->job;
        return {job.engagement, search_dice_of(job.stream, 0)};
      },
      settings, [&](const Distribution& result) { scores.push_back(score(odds_of(result))); });

  std::vector<Plans> all(jobs.size());
  std::span<const double> rest = scores;
  for (std::size_t i = 0; i < jobs.size(); ++i) {
    if (pairs_in(jobs[i]) == 0) continue;
    const std::span<const double> its = rest.first(pairs_in(jobs[i]));
    rest = rest.subspan(its.size());
    const BySide<SidePlan>& plans = all[i].emplace(
        BySide<SidePlan>{{plan_of(Side::a, jobs[i], its), plan_of(Side::b, jobs[i], its)}});
    const BySide<Stance> stances{
        {*plans[Side::a].units.front().stance, *plans[Side::b].units.front().stance}};
    take_stances(jobs[i], stances);
    if (jobs[i].precedent != nullptr) *jobs[i].precedent = stances;
  }
  return all;
}

}  // namespace sandtable::detail

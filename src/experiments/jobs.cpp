#include "experiments/jobs.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/text.hpp"
#include "engine/solver/solver.hpp"

namespace sandtable::detail {
namespace {

std::vector<Job> next_jobs(const Study& study, System system, std::size_t first) {
  constexpr int most_bins = 1 << 19;
  std::vector<Job> jobs;
  int bins = 0;
  while (first + jobs.size() < study.matchups.size() && bins < most_bins) {
    jobs.push_back(job_of(study, system, study.matchups[first + jobs.size()]));
    const Stakes stakes = stakes_of(jobs.back().engagement);
    bins += stakes.full[Side::a] + stakes.full[Side::b] + std::max(stakes.max_rounds, 100);
  }
  return jobs;
}

}  // namespace

Stream stream_of(const Study& study, System system, std::string_view matchup) {
  return stream_of(static_cast<std::uint64_t>(study.seed), name_of(system), matchup);
}

Job job_of(const Study& study, System system, const Matchup& matchup) {
  return {make_engagement(system, study.rules, study.units.at(matchup.a), study.units.at(matchup.b),
                          matchup.terms),
          stream_of(study, system, matchup.name)};
}

void require_fightable(const Study& study, Method method) {
  if (study.matchups.empty()) {
    throw InputError("the study has nothing to fight: it needs two units, or a [[matchups]] entry");
  }
  if (method != Method::exact) return;
  for (const System system : study.systems) {
    for (const Matchup& matchup : study.matchups) {
      require_solvable(job_of(study, system, matchup).engagement,
                       fmt::format("{} in {}", in_quotes(matchup.name), name_of(system)));
    }
  }
}

void fight_study(const Study& study, Arena& arena, double share, const TakeResults& take) {
  require_fightable(study, arena.method());
  const double share_each =
      share / static_cast<double>(study.systems.size() * study.matchups.size());
  for (const System system : study.systems) {
    for (std::size_t matchup = 0; matchup < study.matchups.size();) {
      const std::vector<Job> jobs = next_jobs(study, system, matchup);
      std::vector<MatchupResult> results;
      for (Distribution& result :
           arena.fight(jobs, study.trials, share_each * static_cast<double>(jobs.size()))) {
        results.push_back({system, matchup++, std::move(result)});
      }
      take(jobs, results);
    }
  }
}

}  // namespace sandtable::detail

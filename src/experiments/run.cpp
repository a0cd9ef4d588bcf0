#include "sandtable/experiments/run.hpp"

#include <algorithm>
#include <chrono>
#include <iterator>

#include "analysis/caveats.hpp"
#include "experiments/jobs.hpp"

namespace sandtable {
namespace {

using namespace detail;

/// The next match-ups from `first` on: enough to keep every thread busy, and few enough that their
/// results stay small.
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

SystemResult run_system(const Study& study, System system, const RunOptions& options,
                        Runner& runner, RunResult& run) {
  SystemResult result{system};
  const auto all_jobs = static_cast<double>(study.systems.size() * study.matchups.size());
  while (result.odds.size() < study.matchups.size()) {
    const auto start = std::chrono::steady_clock::now();
    const std::vector<Job> jobs = next_jobs(study, system, result.odds.size());
    runner.begin_stage(static_cast<double>(jobs.size()) / all_jobs);
    std::vector<Distribution> distributions = runner.sample(jobs, study.trials);
    run.seconds += std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();

    for (std::size_t i = 0; i < jobs.size(); ++i) {
      const std::size_t matchup = result.odds.size();
      result.odds.push_back(odds_of(distributions[i]));
      std::ranges::copy(caveats_of(matchup, jobs[i].engagement, distributions[i]),
                        std::back_inserter(result.caveats));
      run.matchups.push_back({system, matchup, std::move(distributions[i])});
    }
    if (options.on_results) {
      options.on_results(run.matchups);
      run.matchups.clear();
    }
  }
  result.calibration = calibrate(study, result.odds);
  return result;
}

}  // namespace

RunResult run_study(const Study& study, const RunOptions& options) {
  require_matchups(study);
  Runner runner(options.machine);
  RunResult run;
  for (const System system : study.systems) {
    run.systems.push_back(run_system(study, system, options, runner, run));
  }
  run.engagements = runner.engagements();
  run.backend = runner.machine().backend;
  run.threads = runner.machine().threads;
  return run;
}

}  // namespace sandtable

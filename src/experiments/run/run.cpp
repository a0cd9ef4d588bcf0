#include "sandtable/experiments/run.hpp"

#include <algorithm>
#include <iterator>

#include "analysis/caveats.hpp"
#include "battle/battle.hpp"
#include "experiments/jobs.hpp"
#include "experiments/plans/probe.hpp"
#include "experiments/run/aims.hpp"

namespace sandtable {

using namespace detail;

namespace {

bool is_worth_probing(const Job& job, const FoughtMatchup& result) {
  const Battle* const battle = battle_in(job.engagement);
  return battle != nullptr && !result.plans && !battle->has_general() &&
         result.distribution.trials >= least_trials_to_probe;
}

}  // namespace

RunResult run_study(const Study& study, const RunOptions& options) {
  OddsFinder finder(options.machine, options.effort, Method::sample);
  RunResult run;
  const std::size_t bouts = bouts_of(study).size();
  const std::vector<Bout> aimed = bouts_with_aims(study);
  const std::size_t fights = bouts + fights_to_weigh_aims * aimed.size();
  const TakeResults take = [&](std::span<const Job> jobs, std::span<FoughtMatchup> results) {
    if (run.systems.empty() || run.systems.back().system != results.front().system)
      run.systems.push_back({results.front().system, std::vector<Odds>(study.matchups.size())});
    SystemResult& system = run.systems.back();
    for (std::size_t i = 0; i < jobs.size(); ++i) {
      system.odds[results[i].matchup] = odds_of(results[i].distribution);
      std::ranges::copy(caveats_of(results[i].matchup, jobs[i].engagement, results[i].distribution),
                        std::back_inserter(system.caveats));
      if (is_worth_probing(jobs[i], results[i]))
        system.probes.push_back(probe_tactics(study, {system.system, results[i].matchup},
                                              system.odds[results[i].matchup], finder));
    }
    if (options.on_results) return options.on_results(results);
    for (FoughtMatchup& result : results) {
      run.plans.push_back(std::move(result.plans));
      run.matchups.push_back({result.system, result.matchup, std::move(result.distribution)});
    }
  };
  {
    const Stage stage(finder.progress(), bouts, std::max<std::size_t>(1, fights));
    fight_study(study, finder, take);
  }
  for (const Bout& bout : aimed) {
    const Stage stage(finder.progress(), fights_to_weigh_aims, fights);
    run.aims.push_back(weigh_aims(study, bout.matchup, finder));
  }
  for (SystemResult& system : run.systems) system.calibration = calibrate(study, system.odds);
  run.work = finder.work();
  return run;
}

}  // namespace sandtable

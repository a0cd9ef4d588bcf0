#include "sandtable/experiments/run.hpp"

#include <algorithm>
#include <iterator>

#include "analysis/caveats.hpp"
#include "experiments/jobs.hpp"

namespace sandtable {

using namespace detail;

RunResult run_study(const Study& study, const RunOptions& options) {
  Arena arena(options.machine, options.effort, Method::sample);
  RunResult run;
  fight_study(study, arena, 1, [&](std::span<const Job> jobs, std::span<MatchupResult> results) {
    if (results.front().matchup == 0) run.systems.push_back({results.front().system});
    SystemResult& system = run.systems.back();
    for (std::size_t i = 0; i < jobs.size(); ++i) {
      system.odds.push_back(odds_of(results[i].distribution));
      std::ranges::copy(caveats_of(results[i].matchup, jobs[i].engagement, results[i].distribution),
                        std::back_inserter(system.caveats));
    }
    if (options.on_results) {
      options.on_results(results);
    } else {
      std::ranges::move(results, std::back_inserter(run.matchups));
    }
  });
  for (SystemResult& system : run.systems) system.calibration = calibrate(study, system.odds);
  run.work = arena.work();
  return run;
}

}  // namespace sandtable

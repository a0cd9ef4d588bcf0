#include "engine/solver/solver.hpp"

#include <benchmark/benchmark.h>

#include "duels.hpp"
#include "ratios.hpp"

namespace sandtable::bench {
namespace {

// A solution counts as a million trials, so the ratio is how many fit in the time of those.
void measure_solution(const std::string& name, const detail::Job& job, double target) {
  measure(name, 1e6, [=] { benchmark::DoNotOptimize(detail::solve(job.engagement)); });
  compare(name, baseline_duel, target);
}

}  // namespace

void register_solver() {
  measure_solution("solve/recruits", job_between(System::d20, "human", "orc"), 100);
  measure_solution("solve/heroes", job_between(System::d20, "hero heavy", "hero heavy"), 1);
  measure_solution("solve/3d6_40_against_38", job_between(System::us3d6, "level=38", "level=36"),
                   100);
}

}  // namespace sandtable::bench

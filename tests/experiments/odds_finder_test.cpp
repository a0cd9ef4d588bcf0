#include "engine/solver/solver.hpp"
#include "experiments/odds_finder.hpp"
#include "sandtable/analysis/statistics.hpp"
#include "support/duels.hpp"

namespace sandtable::test {
namespace {

std::vector<Distribution> reseeded(const char* a, const char* b, std::uint64_t seeds,
                                   const Effort& effort, int threads = 0) {
  std::vector jobs(seeds, job_between(System::d20, a, b));
  for (std::uint64_t seed = 0; seed < seeds; ++seed) jobs[seed].stream.seed = seed;
  return OddsFinder({threads}, effort, Method::sample).fight(jobs, 1000);
}

double coverage(const char* a, const char* b, const Effort& effort) {
  const double exact = solve(job_between(System::d20, a, b).engagement).chance(Outcome::a_win);
  double covered = 0;
  for (const Distribution& result : reseeded(a, b, 3000, effort)) {
    const Interval interval = wilson(result.chance(Outcome::a_win), result.trials);
    covered += interval.low <= exact && exact <= interval.high ? 1 : 0;
  }
  return covered / 3000;
}

// The standard error of each share is 0.004.
TEST_CASE("95% intervals cover the exact value about 95% of the time, with a precision too") {
  CHECK(coverage("human", "orc", {}) == Near{0.95, 0.015});
  CHECK(coverage("goblin", "orc", {}) == Near{0.95, 0.015});
  CHECK(coverage("human", "orc", {.precision = 0.01}) == Near{0.95, 0.015});
  CHECK(coverage("goblin", "orc", {.precision = 0.004}) == Near{0.95, 0.015});
}

TEST_CASE(
    "a match-up stops soon after it is precise enough, at the same count on any number of "
    "threads") {
  const Distribution result = reseeded("human", "orc", 1, {.precision = 0.002}, 1).front();
  const double wins = result.chance(Outcome::a_win);
  CHECK(wilson(wins, result.trials).high - wins <= 0.002);
  CHECK(static_cast<double>(result.trials) < 1.3 * wins * (1 - wins) * std::pow(z_95 / 0.002, 2));
  CHECK(reseeded("human", "orc", 1, {.precision = 0.002}, 5).front() == result);
  CHECK(reseeded("human", "orc", 1, {.trials = result.trials}).front() == result);
}

TEST_CASE("a foregone match-up stops early, and trials cap the rest") {
  CHECK(reseeded("hero", "conscript", 1, {.precision = 0.002}).front().trials == 2048);
  OddsFinder finder({}, {.precision = 0.002, .trials = 5000}, Method::sample);
  const Job job = job_between(System::d20, "human", "orc");
  CHECK(finder.fight({&job, 1}, 1).front().trials == 5000);
  CHECK(finder.work().imprecise == 1);
}

TEST_CASE("the exact method solves even a slow pair of stances" * doctest::test_suite("long")) {
  const char* const giant = "health=2000 damage=20 fearless";
  const Rules rules = rules_with({"rules.max_rounds=10000"});
  Job slow{make_engagement(System::d20, rules, unit(giant), unit(giant), default_terms(rules))};
  const auto is_solved_by = [&](Method method) {
    OddsFinder finder({}, {method}, Method::sample);
    finder.try_out(
        1, [&](std::size_t) { return slow; }, {Method::automatic, 10}, [](const Distribution&) {});
    return finder.work().duels_sampled == 0;
  };
  CHECK(is_solved_by(Method::exact));
  CHECK(!is_solved_by(Method::automatic));
}

}  // namespace
}  // namespace sandtable::test

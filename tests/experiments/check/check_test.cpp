#include <fmt/format.h>

#include "experiments/check/check.hpp"
#include "sandtable/experiments/run.hpp"
#include "support/files.hpp"
#include "support/program.hpp"

namespace sandtable::test {
namespace {

bool meets(const std::string& bounds, const Effort& effort) {
  const Study study = parse_study(fmt::format(
      "{}[[expect]]\nmatchup = 'human vs orc'\nsystem = 'd20'\n{}", human_and_orc, bounds));
  return !check_study(study, std::nullopt, {}, effort).fails();
}

TEST_CASE("hundreds of reseeded checks of the showcase raise no alarm, even with no tolerance" *
          doctest::test_suite("long")) {
  Study study =
      load_study(source_path("configs/showcase.toml"), {"check.tolerance=0", "systems=d20"});
  const Effort sampled{.method = Method::sample, .trials = 500};
  const Baseline exact = check_study(study, std::nullopt).now;
  Baseline previous = exact;
  int alarms = 0;
  for (study.seed = 1; study.seed <= 200; ++study.seed) {
    CheckResult check = check_study(study, previous, {}, sampled);
    alarms += check.fails() ? 1 : 0;
    for (const Finding& finding : compare(exact, check.now, 0)) alarms += finding.fails ? 1 : 0;
    previous = std::move(check.now);
  }
  CHECK(alarms == 0);
}

TEST_CASE("a shift of twice the detectable size is caught, and one within the tolerance is not" *
          doctest::test_suite("long")) {
  Study study = parse_study("systems = ['d20']\nunits = {a = {}, b = {}}");
  const Effort sampled{.method = Method::sample, .trials = 10'000};
  for (int seed = 1; seed <= 100; ++seed) {
    study.seed = seed;
    const Baseline before = check_study(study, std::nullopt, {}, sampled).now;
    study.seed = seed + 1000;
    const double detectable = check_study(study, before, {}, sampled).detectable_shift.value_or(0);
    REQUIRE(detectable == Near{0.06});
    const auto fails_at = [&](double shift) {
      Baseline shifted = before;
      shifted.results.begin()->second.shares[0] -= shift;
      return check_study(study, shifted, {}, sampled).fails();
    };
    CHECK(fails_at(2 * detectable));
    CHECK(!fails_at(0.01));
  }
}

TEST_CASE("an exact expectation is held to its bounds") {
  CHECK(meets("metric = 'a_win'\nmin = 0.2767\nmax = 0.2768", {}));
  CHECK(!meets("metric = 'a_win'\nmin = 0.2768\nmax = 0.9", {}));
  CHECK(!meets("metric = 'A-Win'\nmin = 0.1\nmax = 0.2767", {}));
  CHECK(meets("metric = 'stalemate'\nmax = 0", {}));
}

TEST_CASE("a sampled expectation fails only when its whole interval is outside") {
  const Effort few{.method = Method::sample, .trials = 1000};
  CHECK(meets("metric = 'a_win'\nmin = 0.31", few));
  CHECK(!meets("metric = 'a_win'\nmin = 0.42", few));
  CHECK(!meets("metric = 'mean_rounds'\nmax = 2", few));
  CHECK(!meets("metric = 'a_gold_lost_p50'\nmax = 100", few));
}

TEST_CASE("every metric's interval holds its exact value") {
  Study study = parse_study(human_and_orc);
  const Distribution exact = run_study(study, {.effort = {Method::exact}}).matchups[0].distribution;
  for (study.seed = 1; study.seed <= 30; ++study.seed) {
    const Distribution sampled =
        run_study(study, {.effort = {.trials = study.seed * study.seed}}).matchups[0].distribution;
    for (const std::string& name : metrics().names()) {
      const double truth = Measurement(study, study.matchups[0], exact).value(metrics().at(name));
      const Interval interval =
          Measurement(study, study.matchups[0], sampled).plausible(metrics().at(name));
      CHECK_MESSAGE((name == "trials" || (interval.low <= truth && truth <= interval.high)), name);
    }
  }
}

TEST_CASE("an expectation that could mislead is refused") {
  const auto error = [](const char* keys) {
    return error_in(fmt::format("systems = ['d20']\n{}[[expect]]\n{}", human_and_orc, keys));
  };
  CHECK(error("matchup = 'human vs orc'\nmetric = 'a_win'") == Has{"needs min, max or both"});
  CHECK(error("matchup = 'human vs orc'\nmetric = 'a_wins_'\nmax = 70") == Has{"write 70% as 0.7"});
  CHECK(error("matchup = 'human vs orc'\nmetric = 'win'\nmin = 1\nmax = 0") == Has{"is above max"});
  CHECK(error("matchup = 'orc vs human'\nmetric = 'a_win'\nmin = 0") ==
        Has{"did you mean \"human vs orc\""});
  CHECK(error("matchup = 'human vs orc'\nsystem = '3d6'\nmetric = 'a_win'\nmin = 0") ==
        Has{"could never fail"});
}

}  // namespace
}  // namespace sandtable::test

#include <fmt/format.h>

#include "experiments/check/check.hpp"
#include "report/answers/check_reports.hpp"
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
    REQUIRE(detectable == Near{0.01 + 0.025 * std::sqrt(2), 0.001});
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

/// Duels stand in for battles here, since they are quick to sample and can be solved.
Study sampled_duel(std::vector<std::string> settings) {
  settings.insert(settings.begin(), {"systems=d20", "trials=2000"});
  return parse_study("units = {a.health = 100, b.health = 100}", settings);
}

CheckResult sampled_check(const Study& study, const std::optional<Baseline>& before,
                          CheckFor purpose = CheckFor::a_verdict) {
  return check_study(study, before, {}, {Method::sample}, purpose);
}

TEST_CASE("a baseline has trials enough for the tolerance, and a doubtful number gets more") {
  const CheckResult update = sampled_check(sampled_duel({}), {}, CheckFor::a_baseline);
  CHECK(update.rough_matchups == 0);
  // Five standard errors of a chance of a half are one point at 62,500 trials.
  CHECK(update.work.most_trials >= 62'400);
  CHECK(update.work.most_trials < 80'000);

  const auto exact_wins = [](const Study& study) {
    return check_study(study, {}, {}, {Method::exact}).now.results.begin()->second.shares[0];
  };
  const std::string weaker = "units.a.health_left=99";
  REQUIRE(exact_wins(sampled_duel({})) - exact_wins(sampled_duel({weaker})) == Near{0.045, 0.001});
  for (int seed = 1; seed <= 10; ++seed) {
    const std::string reseeded = fmt::format("seed={}", seed);
    CHECK(sampled_check(sampled_duel({reseeded, weaker}), update.now).fails());
    const CheckResult same = sampled_check(sampled_duel({reseeded}), update.now);
    CHECK(!same.fails());
    CHECK(std::ranges::none_of(same.findings, &Finding::is_undecided));
    CHECK(same.detectable_shift.value() == Near{0.02, 0.002});
  }
}

TEST_CASE("a number that is still in doubt at the cap passes, and is named") {
  const Study capped = sampled_duel({"check.max_trials=3000"});
  const CheckResult update = sampled_check(capped, {}, CheckFor::a_baseline);
  CHECK(update.work.most_trials == 3'000);
  CHECK(update.rough_matchups == 1);

  const Study weaker = sampled_duel({"check.max_trials=3000", "units.a.health_left=99"});
  const CheckResult check = sampled_check(weaker, update.now);
  CHECK(!check.fails());
  const std::string summary = to_string(check_summary(weaker, check, {"baseline"}));
  CHECK(summary == Has{" undecided.\nUNDECIDED d20 \"a vs b\" "});
  CHECK(summary == Has{"check.max_trials is 3,000"});
}

TEST_CASE("an expectation near its bound is sampled further") {
  const std::string bound = "expect=[{matchup='a vs b', metric='a_win', min=0.52}]";
  CHECK(sampled_check(sampled_duel({bound}), {}).fails());
  CHECK(sampled_check(sampled_duel({bound, "check.max_trials=1"}), {}).findings.at(0).is_undecided);
}

}  // namespace
}  // namespace sandtable::test

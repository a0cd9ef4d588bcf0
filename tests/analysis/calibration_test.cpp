#include <random>

#include "analysis/logistic.hpp"
#include "sandtable/analysis/calibration.hpp"
#include "support/support.hpp"

namespace sandtable::test {
namespace {

struct Result {
  std::size_t a, b;
  double score;
};

Calibration calibrated(const std::vector<int>& ratings, const std::vector<Result>& results,
                       std::int64_t trials = 0, double shrink = 0.01) {
  Study study;
  study.calibration.shrink = shrink;
  for (const int rating : ratings) study.units.push_back({.strength_rating = rating});
  std::vector<Odds> odds;
  for (const Result& result : results) {
    study.matchups.push_back({"", result.a, result.b});
    odds.push_back({{{result.score, 1 - result.score, 0, 0}}, trials});
  }
  return calibrate(study, odds);
}

double value(std::optional<double> number) { return number.value_or(std::nan("")); }

TEST_CASE("foregone results give the known strengths") {
  const Calibration one = calibrated({2, 2}, {{0, 1, 1}});
  CHECK(value(one.units[0].strength) == Near{2.297560, 1e-6});
  CHECK(value(one.units[1].strength) == Near{-2.297560, 1e-6});
  CHECK(one.units[0].note == Has{"fewer than three match-ups"});
  CHECK(!one.units[0].implied_rating);

  const Calibration chain = calibrated({3, 2, 1}, {{0, 1, 1}, {1, 2, 1}});
  CHECK(value(chain.units[0].strength) == Near{4.595120, 1e-6});
  CHECK(value(chain.units[1].strength) == Near{0});
}

TEST_CASE("a long chain converges, and past the limit it has no intervals" *
          doctest::test_suite("long")) {
  std::vector<Result> links;
  for (std::size_t i = 0; i < 2000; ++i) links.push_back({i, i + 1, 1});
  const Calibration chain = calibrated(std::vector(2001, 1), links, 100);
  CHECK(value(chain.units[0].strength) == Near{1000 * std::log(99), 1e-4});
  CHECK(chain.units[0].note == Has{"no interval"});
}

TEST_CASE("planted strengths come back, with the line through their ratings") {
  const std::vector<int> ratings{1, 2, 3, 4};
  const std::vector<double> planted{-1.5, -0.5, 1.5, 0.5};  // The slope is 4/5.
  std::vector<Result> results;
  for (std::size_t a = 0; a < 4; ++a) {
    for (std::size_t b = 0; b < a; ++b)
      results.push_back({a, b, (logistic(planted[a] - planted[b]) - 0.01) / 0.98});
  }
  const Calibration fit = calibrated(ratings, results);
  for (std::size_t i = 0; i < 4; ++i) CHECK(value(fit.units[i].strength) == Near{planted[i]});
  CHECK(value(fit.log_odds_per_rating) == Near{0.8});
  CHECK(value(fit.rank_correlation) == Near{0.8});
  CHECK(value(fit.units[2].implied_rating) == Near{2.5 + 1.5 / 0.8});
  CHECK(value(fit.units[2].residual) == Near{1.375});
  CHECK(value(fit.upset_share) == Near{1.0 / 6});
  CHECK(fit.gaps[0].matchups == 3);
  CHECK(fit.gaps[0].upsets == 1);
  CHECK(fit.misfits.empty());
}

TEST_CASE("groups are fitted apart, and a cycle is a misfit") {
  const Calibration fit = calibrated(
      {2, 2, 2, 5, 1, 9}, {{0, 1, 0.9}, {1, 2, 0.9}, {2, 0, 0.9}, {3, 4, 1}, {5, 5, 0.5}});
  CHECK(fit.groups == 2);
  CHECK(fit.units[4].group == 2);
  CHECK(value(fit.units[3].strength) == Near{2.297560, 1e-6});
  CHECK(fit.units[0].note == Has{"same rating"});
  CHECK(fit.units[5].note == "meets no other unit");
  CHECK(fit.misfits.size() == 3);
  CHECK(fit.gaps[0].upsets == 0);
  CHECK(!fit.rank_correlation);
}

TEST_CASE("intervals of strength cover the exact strength about 95% of the time" *
          doctest::test_suite("long")) {
  const std::vector<Result> truth{{0, 1, 0.7}, {1, 2, 0.6}, {0, 2, 0.9}, {2, 3, 0.4}};
  const double exact = value(calibrated({1, 2, 3, 4}, truth).units[0].strength);
  std::mt19937 twister(1);
  int covered = 0;
  for (int run = 0; run < 2000; ++run) {
    std::vector<Result> seen = truth;
    for (Result& result : seen)
      result.score = std::binomial_distribution(2000, result.score)(twister) / 2000.0;
    const Interval interval =
        calibrated({1, 2, 3, 4}, seen, 2000).units[0].strength_interval.value_or(Interval{});
    covered += interval.low <= exact && exact <= interval.high ? 1 : 0;
  }
  CHECK(covered / 2000.0 == Near{0.95, 0.02});
}

}  // namespace
}  // namespace sandtable::test

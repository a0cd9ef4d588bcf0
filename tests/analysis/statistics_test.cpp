#include "sandtable/analysis/statistics.hpp"
#include "support/support.hpp"

namespace sandtable::test {
namespace {

TEST_CASE("each end of Wilson's interval is z of its own standard errors from the share") {
  const Interval interval = wilson(0.3, 50);
  for (const double end : {interval.low, interval.high}) {
    CHECK(std::abs(end - 0.3) / std::sqrt(end * (1 - end) / 50) == Near{z_95});
  }
  CHECK(wilson(0, 10).low == 0);
  CHECK(wilson(0, 10).high == Near{0.2775328, 1e-7});
  CHECK(wilson(1, 10).high == 1);
  CHECK(wilson(0.3, 0).low == 0.3);
}

TEST_CASE("means, percentiles and scores") {
  const Distribution result{
      .trials = 20, .outcomes = {{10, 4, 4, 2}}, .rounds = {{1, 1}, {4, 9}, {9, 10}}};
  CHECK(mean(result, result.rounds) == Near{6.35});
  CHECK(percentile(result, result.rounds, 0.05) == 1);
  CHECK(percentile(result, result.rounds, 0.5) == 4);
  CHECK(percentile(result, result.rounds, 0.51) == 9);
  CHECK(score(odds_of(result)) == Near{0.65});
  CHECK(!favourite(odds_of(result)));
  CHECK(favourite({{{0.4, 0.6, 0, 0}}, 1000}) == Side::b);
}

}  // namespace
}  // namespace sandtable::test

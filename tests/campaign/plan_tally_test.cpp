#include <doctest/doctest.h>

#include "campaign/plan_tally.hpp"
#include "engine/schedule/packing.hpp"
#include "support/support.hpp"

namespace sandtable::test {

TEST_CASE("a spread has an exact mean, percentiles within 1%, and a bounded size") {
  campaign::SpreadTally tally;
  for (std::int64_t value = -19'999; value <= 180'000; ++value) tally.add(value * 1'000'000'000);
  const Spread spread = tally.spread(200'000);
  CHECK(spread.mean == 80'000.5e9);
  CHECK(static_cast<double>(spread.p5) == Near{-10'000e9, 100e9});
  CHECK(static_cast<double>(spread.p50) == Near{80'000e9, 800e9});
  CHECK(static_cast<double>(spread.p95) == Near{170'000e9, 1'700e9});
  CHECK(pack(tally).size() < 100'000);
}

}  // namespace sandtable::test

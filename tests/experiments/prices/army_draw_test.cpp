#include <algorithm>

#include "experiments/prices/army_draw.hpp"
#include "support/support.hpp"

namespace sandtable::test {
namespace {

TEST_CASE(
    "random armies are of equal gold, of the size and kinds asked for, and within their caps") {
  std::vector<Recruit> pool;
  for (const Gold price : {310, 420, 530, 990, 1'300, 2'100, 4'000, 0})
    pool.push_back({nullptr, price});
  pool[1].most = 2;
  const PriceSettings settings;
  ArmyDraw draw(pool, pool.size(), settings, 1);
  constexpr int pairs = 2'000;
  int units = 0;
  std::vector<int> armies_with(pool.size());
  for (int i = 0; i < pairs; ++i) {
    const ArmyPair armies = draw.pair().value();
    CHECK(static_cast<double>(cost_of(armies.second, pool)) /
              static_cast<double>(cost_of(armies.first, pool)) ==
          Near{1, 0.0201});
    for (const ArmyList& army : {armies.first, armies.second}) {
      CHECK(static_cast<double>(army.size()) == Near{3, 1});
      CHECK((!army.contains(1) || army.at(1) <= 2));
      units += size_of(army);
      for (const auto& [recruit, count] : army) ++armies_with[recruit];
    }
  }
  CHECK(units / (2.0 * pairs) == Near{10, 1});
  CHECK(armies_with.back() == 0);
  armies_with.pop_back();
  CHECK(std::ranges::min(armies_with) > 0.8 * std::ranges::max(armies_with));

  CHECK(static_cast<double>(cost_of(draw.army_for(12'000).value(), pool)) == Near{12'000, 240});
  const auto [army, enemy] = draw.pair_with({{6, 2}}, 12'000).value();
  CHECK(army.at(6) == 2);
  CHECK(static_cast<double>(cost_of(enemy, pool)) ==
        Near{static_cast<double>(cost_of(army, pool)), 300});
}

TEST_CASE("a draw gives up where no armies come to the gold") {
  const std::vector<Recruit> pool{{nullptr, 1}, {nullptr, 1'000'000}};
  const PriceSettings settings;
  CHECK(!ArmyDraw(pool, 2, settings, 1).army_for(500'000));
  CHECK(!ArmyDraw(pool, 1, settings, 1).pair(0, 1));
  CHECK(!ArmyDraw(pool, 0, settings, 1).pair());
}

}  // namespace
}  // namespace sandtable::test

#include "sandtable/experiments/prices.hpp"

#include <algorithm>
#include <cmath>

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include "experiments/prices/list_maker.hpp"
#include "experiments/prices/trial_of_list.hpp"
#include "ratios.hpp"
#include "sandtable/study/load.hpp"

namespace sandtable::bench {
namespace {

using namespace detail;

/// The list is tried afresh, with more battles than it spent on its own tests.
Figures accuracy_of(const std::string& roster, System system) {
  Study study = load_study(SANDTABLE_SOURCE_DIR "/bench/rosters/" + roster + ".toml");
  OddsFinder finder({}, {}, Method::sample);
  const PriceList list = make_price_list(study, system, finder);
  ++study.seed;
  const PriceList other = make_price_list(study, system, finder, PriceWork::prices_alone);
  std::vector<Recruit> pool;
  double shift = 0;
  for (const UnitPrice& row : list.units) {
    const auto price = static_cast<double>(row.price.value());
    shift = std::max(
        shift, std::abs(static_cast<double>(other.units[pool.size()].price.value()) / price - 1));
    pool.push_back({&study.units[row.unit], *row.price, row.unit});
  }
  Arena arena(study, system, study.prices, "benchmark", finder);
  const Evenness evenness = measure_evenness(arena, pool, 120'000);
  const auto [lowest, highest] = std::ranges::minmax(
      evenness.scores, {}, [](const auto& score) { return score.value().value; });
  const Exploit exploit = find_exploit(arena, pool, 80'000).value();
  return {{"battles", list.battles},
          {"lopsided_at_cost", list.at_cost.lopsided.value().value},
          {"lopsided", evenness.lopsided.value().value},
          {"lowest", lowest.value().value},
          {"highest", highest.value().value},
          {"exploit", exploit.score.value},
          {"against_counter", exploit.against_counter.value},
          {"seed_shift", shift},
          {"formula_median", list.formula.value().median_error},
          {"formula_worst", list.formula.value().worst_error}};
}

/// Each unit counts as an item, so a ratio of 1 is time in step with the roster.
void measure_roster_of(int units) {
  std::string toml = "systems = 'd20'\nprices.battles = 600\n[units]\n";
  for (int i = 0; i < units; ++i)
    toml += fmt::format("u{} = {{attack = {}, damage = {}, health = {}}}\n", i, i % 7, 2 + i % 4,
                        10 + 4 * (i % 5));
  measure(fmt::format("roster/{}_units", units), units, [study = parse_study(toml)] {
    benchmark::DoNotOptimize(find_prices(study, {.threads = 2}));
  });
}

}  // namespace

void register_prices() {
  for (const std::string roster : {"realms", "warbands", "monsters"}) {
    for (const System system : {System::d20, System::us3d6})
      count(fmt::format("prices/{}/{}", name_of(system), roster),
            [=] { return accuracy_of(roster, system); });
  }
  for (const int units : {15, 60, 200}) measure_roster_of(units);
  compare_cost("roster/60_units", "roster/15_units", 1.25);
  compare_cost("roster/200_units", "roster/15_units", 1.25);
}

}  // namespace sandtable::bench

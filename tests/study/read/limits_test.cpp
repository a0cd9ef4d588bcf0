#include <doctest/doctest.h>
#include <fmt/format.h>

#include "engine/tally/tally.hpp"
#include "sandtable/experiments/campaign.hpp"
#include "sandtable/experiments/run.hpp"
#include "sandtable/experiments/sweep.hpp"
#include "support/duels.hpp"
#include "support/files.hpp"
#include "support/support.hpp"

// The limits that take more than one key to reach. bad_input_test.cpp has the rest.

namespace sandtable::test {

TEST_CASE("a file may have 64 MiB, and includes may nest 16 deep" * doctest::test_suite("long")) {
  const Scratch folder;
  std::string roster = "name,notes\nguard,";
  roster.resize(64 << 20, 'x');
  CHECK(load_study(folder.write("roster.csv", roster)).units.size() == 1);
  CHECK(error_of([&] { load_study(folder.write("roster.csv", roster + 'x')); }) ==
        Has{"limit of 64 MiB"});

  for (int depth = 0; depth < 17; ++depth)
    folder.write(fmt::format("{}.toml", depth), fmt::format("include = '{}.toml'", depth + 1));
  folder.write("17.toml", "seed = 17");
  CHECK(load_study(folder / "1.toml").seed == 17);
  CHECK(error_of([&] { load_study(folder / "0.toml"); }) == Has{"limit of 16"});
}

TEST_CASE("a study may have 500,000 match-ups, and a sweep 10,000 points" *
          doctest::test_suite("long")) {
  std::string toml;
  for (int i = 0; i < 1'000; ++i) toml += fmt::format("units.u{} = {{}}\n", i);
  const auto add = [&](const char* kind, int count, const char* keys) {
    for (int i = 0; i < count; ++i) toml += fmt::format("{0}.{0}{1} = {{{2}}}\n", kind, i, keys);
  };
  add("fighters", 20, "");
  add("armies", 25, "units = 'u0'");
  CHECK(parse_study(toml).matchups.size() == 499'500 + 190 + 300);
  CHECK(error_in(toml + "fighters.one_more = {}") == Has{"limit of 500,000"});
  CHECK(grid_of({parse_axis("seed=1..100"), parse_axis("trials=1..100")}).points.size() == 10'000);
  CHECK(error_of([] {
          grid_of({parse_axis("seed=1..73"), parse_axis("trials=1..137")});
        }) == Has{"limit of 10,000"});
}

TEST_CASE("the largest armies, of the largest units, tally without overflow") {
  const auto armies = [](int size) {
    return fmt::format(R"(trials = 2
ancestries.titan = {{like = "orc", health = 30_000, damage = 1_000, attack = 1_000, troops = 1_000_000}}
rules.d20.types.infantry.cost = 1e12
rules.d20.damage = {{hit = 30, critical = 30, natural_20 = 30}}
units = {{titan = {{ancestry = "titan"}}}}
armies = {{a = {{units = "{} x titan"}}, b = {{units = "500 x titan"}}}})",
                       size);
  };
  CHECK(error_in(armies(501)) == Has{"limit of 500"});
  const Distribution result =
      run_study(parse_study(armies(500), {"systems=['d20']"})).matchups.front().distribution;
  CHECK(result.sides[Side::a].full == 15'000'000);
  // Every blow destroys, so the loser has lost all.
  CHECK(std::max(result.sides[Side::a].lost.back().value,
                 result.sides[Side::b].lost.back().value) == 15'000'000);
  CHECK(std::max(result.battle->armies[Side::a].gold_lost.back().value,
                 result.battle->armies[Side::b].gold_lost.back().value) == ArmyResult::whole);
}

TEST_CASE("the tallies of 10^12 trials add up exactly") {
  const Job job = job_between(System::d20, "human", "orc");
  Distribution power = sample(job, 1);
  const Distribution one = power;
  for (int digit = 0; digit < 12; ++digit) {
    const Distribution tenth = power;
    for (int i = 1; i < 10; ++i) add_trials(power, tenth);
  }
  CHECK(power.trials == 1'000'000'000'000);
  CHECK(power.rounds == Histogram{{one.rounds.front().value, 1e12}});
  CHECK(mean(power, power.sides[Side::b].lost) == one.sides[Side::b].lost.front().value);
  CHECK(wilson(0.5, power.trials).high == Near{0.5 + z_95 * 0.5e-6, 1e-15});
  CHECK(batches_in({0, power.trials}, 65'536) == 15'258'790);
  CHECK(batch_of({0, power.trials}, 65'536, 15'258'789).count ==
        1'000'000'000'000 - 15'258'789 * 65'536LL);
}

TEST_CASE("the longest, richest campaign keeps its books to the gold piece") {
  const std::string toml =
      "units.a = {}\ncampaign = {cycles = 1_000, treasury = 1e12, income = 1e12, force = '500 x "
      "a'}";
  CHECK(run_campaign(parse_study(toml)).plans.front().cycles.back().treasury.p50 ==
        1'001'000'000'000'000 - 1'000LL * 500 * 250);
  CHECK(error_in(toml, {"campaign.cycles=1001"}) == Has{"is past the limit"});
}

}  // namespace sandtable::test

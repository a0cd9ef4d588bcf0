#include <fmt/format.h>

#include "sandtable/experiments/run.hpp"
#include "support/support.hpp"

namespace sandtable::test {
namespace {

std::vector<Caveat::Kind> caveats(const std::string& a, const std::string& b,
                                  const char* setting = "seed=1") {
  const Study study = parse_study(
      fmt::format("systems = ['d20']\ntrials = 2000\nunits.a = {{{}}}\nunits.b = {{{}}}", a, b),
      {setting});
  std::vector<Caveat::Kind> kinds;
  const RunResult run = run_study(study);
  for (const Caveat& caveat : run.systems[0].caveats) kinds.push_back(caveat.kind);
  return kinds;
}

TEST_CASE("a match-up's counts follow from its name and the seed alone") {
  const std::string pair = "trials = 5000\n[units]\nhuman = {}\norc = {ancestry = 'orc'}\n";
  const Distribution alone = run_study(parse_study(pair)).matchups[0].distribution;
  CHECK(run_study(parse_study(pair + "elf = {}")).matchups[2].distribution == alone);
  CHECK(run_study(parse_study(pair, {"seed=2"})).matchups[0].distribution != alone);
}

// These change only with the dice layout, whose version must then go up.
TEST_CASE("a seed keeps giving the same counts") {
  const RunResult run = run_study(parse_study("units = {human = {}, orc = {ancestry = 'orc'}}"));
  CHECK(run.matchups[0].distribution.outcomes[Outcome::a_win] == 27505);
  CHECK(run.matchups[1].distribution.outcomes[Outcome::mutual] == 92339);
}

TEST_CASE("streamed results come in order, in several parts") {
  std::string toml = "trials = 1\nrules.max_rounds = 10000\n";
  for (int i = 0; i < 20; ++i) toml += fmt::format("units.u{} = {{}}\n", i);
  std::size_t seen = 0;
  int parts = 0;
  const RunResult run =
      run_study(parse_study(toml), {.on_results = [&](std::span<const FoughtMatchup> results) {
                  ++parts;
                  for (const MatchupResult& result : results) CHECK(result.matchup == seen++ % 190);
                }});
  CHECK(seen == 380);
  CHECK(parts > 2);
  CHECK(run.matchups.empty());
}

TEST_CASE("what win rates hide is found, with its cause") {
  using enum Caveat::Kind;
  CHECK(caveats("", "").empty());
  CHECK(caveats("", "", "systems=3d6") == std::vector{mutual});
  CHECK(caveats("stance = 'hold'", "stance = 'hold'") == std::vector{standoff});
  CHECK(caveats("", "", "rules.max_rounds=2") == std::vector{out_of_time});
  const std::string wall = "ancestry = 'goblin', armor = 'light', armor_tier = 5";
  CHECK(caveats(wall, wall) == std::vector{harmless});
  CHECK(caveats("armor = 'heavy'", "type = 'ranged', ranged = 'longbow', stance = 'skirmish'",
                "rules.d20.room=endless") == std::vector{never_caught});
}

TEST_CASE("human against orc has the known strengths") {
  const RunResult run = run_study(parse_study("units = {human = {}, orc = {ancestry = 'orc'}}"),
                                  {.effort = {Method::exact}});
  const UnitCalibration& human = run.systems[0].calibration.units[0];
  CHECK(human.strength.value_or(0) == Near{-0.469174, 1e-6});
  CHECK(human.strength_interval.value_or(Interval{}).low == human.strength);
}

TEST_CASE("a study with nothing to fight is refused") {
  CHECK(error_of([] { run_study(parse_study("units.a = {}")); }) == Has{"nothing to fight"});
}

}  // namespace
}  // namespace sandtable::test

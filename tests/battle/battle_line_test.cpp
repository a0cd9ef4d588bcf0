#include <doctest/doctest.h>

#include "battle/scripted.hpp"
#include "support/duels.hpp"

namespace sandtable::test {
namespace {

/// A 3d6 battle in which every unit rolls 9, as "striker angle target difference" for each
/// comparison.
std::string comparisons_in(const Scene& scene) {
  const Job job = job_in(scene, System::us3d6);
  line::BattleLog log;
  line::BattleLine(std::get<line::Setup>(battle_in(job.engagement)->setup), [] {
    return D6Faces<int>{{3, 3, 3}, {3, 3, 3}};
  }).fight(&log);
  std::vector<std::string> lines;
  for (const auto& [striker, target, angle, exchange] : log.comparisons) {
    lines.push_back(fmt::format("{} {} {} {}", striker,
                                exchange.phase == us3d6::Phase::volley ? "volley" : name_of(angle),
                                target, exchange.difference));
  }
  return join(lines, ", ");
}

const std::string us_10 = "level=8";
const std::string us_1 = "troops=50 level=0";

}  // namespace

TEST_CASE("units pair off, and spare ones join on a flank and then on the rear") {
  const Us3d6Rules& rules = builtin_rules().us3d6;
  CHECK(comparisons_in({{us_10, us_10}, {us_10, us_10}}) == "0 front 2 0, 1 front 3 0");
  CHECK(comparisons_in({{us_10, us_10, us_10}, {us_10}}) ==
        fmt::format("0 front 3 0, 1 flank 3 {}, 2 rear 3 {}", rules.flank, rules.rear));
}

TEST_CASE("losses come off together, and a flanker keeps its bonus while the front is held") {
  // After round 1 the lone unit has lost 2, and each of the others 1.
  CHECK(comparisons_in({{us_10, us_10}, {us_10}, "", 2}) ==
        Has{fmt::format("0 front 2 1, 1 flank 2 {}", 1 + builtin_rules().us3d6.flank)});
}

TEST_CASE("a flanker becomes the front once that falls") {
  CHECK(comparisons_in({{us_1, us_10}, {us_10}, "", 2}) == Has{"1 front 2 1"});
}

TEST_CASE("an army retreats with what it has left") {
  Scene scene{{us_10, us_10}, {us_10, us_10}, "", 20};
  scene.armies[Side::b].retreat.after_round = 2;
  const Distribution result = sample(job_in(scene, System::us3d6), 50);
  CHECK(result.chance(Outcome::a_win) == 1);
  CHECK(result.rounds == Histogram{{2, 50}});
  CHECK(result.sides[Side::b].fates[Fate::withdrew] == 50);
}

TEST_CASE("a freed unit joins another fight on the flank") {
  CHECK(comparisons_in({{us_10, us_10}, {us_1, us_10}, "", 2}) == Has{"0 flank 3"});
}

TEST_CASE("shooters shoot before the lines meet, and go on while they are not engaged") {
  CHECK(
      comparisons_in(
          {.a = {us_10, "longbow " + us_10}, .b = {us_10}, .rounds = 2, .terms = {.volleys = 1}}) ==
      "1 volley 2 0, 1 volley 2 1, 0 front 2 1");
}

TEST_CASE("a commander adds to every unit, and pikes turn cavalry's bonus") {
  const Us3d6Rules& rules = builtin_rules().us3d6;
  Scene led{{us_10, us_10}, {us_10, us_10}};
  led.armies[Side::a].leadership = 3;
  CHECK(comparisons_in(led) == "0 front 2 3, 1 front 3 3");
  CHECK(comparisons_in({{"cavalry " + us_10}, {us_10}}) ==
        fmt::format("0 front 1 {}", rules.cavalry + rules.cavalry_charge));
  CHECK(comparisons_in({{"cavalry " + us_10}, {"pikes=true " + us_10}}) ==
        fmt::format("0 front 1 {}", std::abs(rules.cavalry_against_pikes)));
}

}  // namespace sandtable::test

#include <array>
#include <cmath>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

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

/// A unit with just this Unit Strength, and any other words.
std::string with_strength(int strength, const std::string& words = "") {
  return fmt::format("{} unit_strength={}", words, strength);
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

TEST_CASE("the forecast of a comparison is its mean over all pairs of rolls") {
  const Job job = job_in(
      {{"longbow terror", "cavalry"}, {"longbow shield_wall ambush", "pikes=true"}}, System::us3d6);
  const auto& setup = std::get<line::Setup>(battle_in(job.engagement)->setup);
  const auto mean_of = [&](const us3d6::Round& round, int gap) {
    constexpr std::array ways{1, 3, 6, 10, 15, 21, 25, 27, 27, 25, 21, 15, 10, 6, 3, 1};
    double dealt = 0;
    double taken = 0;
    for (int own = 3; const int own_ways : ways) {
      for (int other = 3; const int other_ways : ways) {
        const auto clashed = us3d6::clash(round, setup.losses, own, other++, gap, 0);
        dealt += own_ways * other_ways * clashed.b_loss;
        taken += own_ways * other_ways * clashed.a_loss;
      }
      ++own;
    }
    return std::pair(std::lround(dealt * line::point / (216 * 216)),
                     std::lround(taken * line::point / (216 * 216)));
  };
  const auto forecast = [&](line::Id id, line::Id target, Angle angle, int gap) {
    const line::Trade trade = setup.forecast.melee(id, target, angle, gap);
    return std::pair<long, long>(trade.dealt, trade.taken);
  };
  constexpr BySide<bool> both{{true, true}};
  constexpr BySide<bool> target_only{{false, true}};
  for (int gap = -80; gap <= 80; ++gap) {
    CAPTURE(gap);
    // Terror gives 3, the shield wall takes 4 from a volley, and the ambush is left out.
    CHECK(setup.forecast.volley(0, 2, gap) ==
          mean_of({-1, {}, target_only, target_only}, gap).first);
    CHECK(forecast(0, 2, Angle::front, gap) == mean_of({3, both, both, both}, gap));
    // Cavalry has -5 against the front of pikes, and +5 on top of the 10 for their rear.
    CHECK(forecast(1, 3, Angle::front, gap) == mean_of({-5, {}, both, both}, gap));
    CHECK(forecast(1, 3, Angle::rear, gap) == mean_of({15, {}, both, both}, gap));
    CHECK(forecast(2, 1, Angle::front, gap) == mean_of({-5, {{true, false}}, both, both}, gap));
  }
}

TEST_CASE("shooters leave an enemy that is sure to fall") {
  const std::string bows = with_strength(10, "longbow");
  // One volley takes the last point of the first.
  CHECK(comparisons_in({{bows, bows}, {with_strength(1), with_strength(9)}}) ==
        "0 volley 2 9, 1 volley 3 1");
  // And so does a round of melee.
  CHECK(comparisons_in({.a = {us_10, us_10, bows},
                        .b = {with_strength(1), with_strength(9)},
                        .terms = {.volleys = 0}}) == Has{"2 volley 4 1"});
}

TEST_CASE("shooters know a trait by what it does to the losses") {
  const auto volley_at = [](const std::string& shooter, const std::string& first) {
    return comparisons_in(
        {{with_strength(20, "longbow " + shooter)}, {with_strength(10, first), with_strength(10)}});
  };
  CHECK(volley_at("", "") == "0 volley 1 10");
  CHECK(volley_at("", "shield_wall") == "0 volley 2 10");
  CHECK(volley_at("", "incorporeal") == "0 volley 2 10");
  CHECK(comparisons_in({{with_strength(20, "longbow fire")},
                        {with_strength(10), with_strength(10, "regeneration")}}) ==
        "0 volley 2 12");
}

TEST_CASE("a spare unit takes a free shooter, unless it follows the script") {
  Scene scene{.a = {us_10, us_10}, .b = {us_10, "longbow " + us_10}, .terms = {.volleys = 0}};
  CHECK(comparisons_in(scene) == "0 front 2 0, 1 front 3 0");
  scene.armies[Side::a].doctrine = Doctrine::nearest;
  CHECK(comparisons_in(scene) == Has{"1 flank 2"});
}

TEST_CASE("a spare unit joins where it makes a difference") {
  CHECK(comparisons_in({{us_10, us_10, us_10}, {us_1, us_10}}) == Has{"2 flank 4"});
  // The second pair is the one that its side is losing.
  CHECK(comparisons_in({{us_10, with_strength(2), us_10}, {us_10, us_10}}) == Has{"2 flank 4"});
  CHECK(comparisons_in({{us_10, us_10, "cavalry " + us_10}, {"long_spears " + us_10, us_10}}) ==
        Has{"2 flank 4"});
}

TEST_CASE("spare units reach every shooter of a large army before any flank") {
  const Scene scene{.a = std::vector(12, us_10),
                    .b = std::vector(12, "longbow " + us_10),
                    .terms = {.volleys = 0}};
  const std::string comparisons = comparisons_in(scene);
  CHECK(comparisons == Has{"11 front 23 0"});
  CHECK(comparisons.find("volley") == std::string::npos);
}

TEST_CASE("with the letters and the dice swapped, a battle ends the other way round") {
  const std::vector<std::string> x{"shield", "orc terror", "longbow", "thrown poison", "cavalry"};
  const std::vector<std::string> y{"dwarf", "hybrid shortbow", "longbow evasive", "elf longbow"};
  const auto ending_of = [](const Scene& scene, std::uint64_t trial, bool swaps_dice) -> Ending {
    const Job job = job_in(scene, System::us3d6);
    TrialDice<ScalarLanes> dice(job.stream, trial);
    return line::BattleLine(std::get<line::Setup>(battle_in(job.engagement)->setup),
                            [&] {
                              D6Faces<int> faces = d6_faces<int>(dice.draw(d6_outcomes));
                              if (swaps_dice) std::swap(faces.a, faces.b);
                              return faces;
                            })
        .fight();
  };
  for (std::uint64_t trial = 0; trial < 20; ++trial) {
    const Ending one = ending_of({x, y, "", 100}, trial, false);
    const Ending other = ending_of({y, x, "", 100}, trial, true);
    CHECK(one.rounds == other.rounds);
    for (const Side side : every<Side>()) CHECK(one.left[side] == other.left[enemy_of(side)]);
  }
}

}  // namespace sandtable::test

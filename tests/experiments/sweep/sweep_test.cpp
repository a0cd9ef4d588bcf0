#include "base/text.hpp"
#include "sandtable/experiments/sweep_findings.hpp"
#include "support/program.hpp"

namespace sandtable::test {
namespace {

SweepResult swept(const std::vector<std::string>& axes, const Effort& effort = {},
                  const std::string& seed = "seed=1") {
  std::vector<Axis> parsed;
  for (const std::string& axis : axes) parsed.push_back(parse_axis(axis));
  const auto load = [&](std::vector<std::string> settings) {
    settings.insert(settings.begin(), {"systems=d20", seed});
    return parse_study(human_and_orc, settings);
  };
  return sweep_study(load, grid_of(parsed), {.effort = effort});
}

TEST_CASE("the known curves, with their steps and reversals") {
  const std::map<std::string, std::vector<double>> curves{
      {"ancestries.orc.health=14..16", {0.400238, 0.276770, 0.276473}},
      {"rules.d20.morale_dc=5,10,20", {0.223742, 0.325804, 0.276770}}};
  for (const auto& [axis, wins] : curves) {
    const SweepResult sweep = swept({axis});
    for (std::size_t point = 0; point < 3; ++point) {
      CHECK(sweep.points.at(point)[0].odds.chance[Outcome::a_win] == Near{wins[point], 1e-6});
      CHECK(sweep.points[point][0].delta.value == Near{wins[point] - 0.276770, 2e-6});
    }
  }
}

TEST_CASE("values are lists and ranges") {
  using Values = std::vector<std::string>;
  CHECK(parse_axis("k=-1..0.5:0.5, 7").values == Values{"-1", "-0.5", "0", "0.5", "7"});
  CHECK(parse_axis("units.\"a=b\".qualities=[],['x','y']").values == Values{"[]", "['x','y']"});
  CHECK(parse_axis("k=1..10000").values.size() == 10'000);
  for (const char* bad : {"k", "k=", "k=1,,2", "k=3..1", "k=1..3:0", "k=a..b", "k=1...3",
                          "k=1..10001", "k=0..1e18"}) {
    CHECK(error_of([&] { parse_axis(bad); }) == Has{"cannot vary "});
  }
}

TEST_CASE("every value is validated before any work") {
  CHECK(error_of([] { swept({"ancestries.orc.helth=1,2"}); }) == Has{"did you mean \"health\""});
  CHECK(error_of([] {
          swept({"units.orc.weapon_tier=1..6"}, {Method::sample, {}, 1'000'000'000'000});
        }) == Has{"weapon_tier = 6"});
  CHECK(error_of([] { swept({"units.ork.armor=light"}); }) ==
        Has{"no units.ork to vary; did you mean \"units.orc\""});
  CHECK(error_of([] { swept({"rules.d20.melee.sheild.cost=1"}); }) ==
        Has{"rules.d20.melee.shield"});
  CHECK(error_of([] {
          swept({"ancestries.orc.hp=1", "ancestries.Orcs={health=2}"});
        }) == Has{"varied twice"});
  CHECK(error_of([] {
          swept({"units.orc.armor=light", "Units.orc.Armour=heavy"});
        }) == Has{"varied twice"});
  CHECK(error_of([] {
          swept({"seed=1..101", "rules.max_rounds=1..100"});
        }) == Has{"limit of 10,000"});
}

TEST_CASE("veterancies cross in the order of their tiers, and other words only divide") {
  const std::vector<Crossing> crossings =
      crossings_of(swept({"units.human.veterancy=veteran,recruit,regular"}));
  REQUIRE(crossings.size() == 1);
  CHECK(crossings[0].from_point == 1);
  CHECK(crossings[0].to_point == 2);
  const SweepResult words = swept({"units.human.ancestry=goblin,ogre,skeleton"});
  CHECK(crossings_of(words).empty());
  CHECK(divides_of(words).at(0).points[Side::a] == std::vector<std::size_t>{1});
  CHECK(divides_of(words)[0].points[Side::b] == std::vector<std::size_t>{0, 2});
}

TEST_CASE("every crossing is found, and so is a key that changes nothing") {
  const SweepResult sweep = swept({"rules.3d6.rear=1,2", "ancestries.orc.health=12,13,20,5"});
  const std::vector<Crossing> crossings = crossings_of(sweep);
  // In rising order the values cross once, for each value of the other key.
  REQUIRE(crossings.size() == 2);
  CHECK(crossings[0].from_point == 0);
  CHECK(crossings[0].to_point == 1);
  CHECK(idle_axes_of(sweep) == std::vector<std::size_t>{0});
}

TEST_CASE("on shared dice a difference has a smaller error, which covers the truth" *
          doctest::test_suite("long")) {
  const double truth = swept({"ancestries.orc.morale=5"}).points[0][0].delta.value;
  double covered = 0;
  for (int seed = 0; seed < 400; ++seed) {
    const SweepCell cell = swept({"ancestries.orc.morale=5"}, {Method::sample, {}, 4000},
                                 "seed=" + std::to_string(seed))
                               .points[0][0];
    CHECK(cell.delta.error < std::sqrt(score_variance(cell.odds)) / 2);
    covered += cell.delta.interval().low <= truth && truth <= cell.delta.interval().high ? 1 : 0;
  }
  CHECK(covered / 400 == Near{0.95, 0.035});
}

TEST_CASE("the rulings are ranked by their effect") {
  const auto load = [](const std::vector<std::string>& settings) {
    return parse_study(human_and_orc, settings);
  };
  const SweepResult sweep = sweep_study(load, rulings_of(load({})));
  const std::vector<PointEffect> effects = effects_of(sweep);
  CHECK(effects.size() == 7 + 1 + 2 * 2);  // The switches, room, and two other stances for each.
  const auto shift_at = [&](const std::string& key) {
    const auto axis = static_cast<std::size_t>(std::ranges::find(sweep.plan.axes, key, &Axis::key) -
                                               sweep.plan.axes.begin());
    return std::ranges::find_if(effects,
                                [&](const PointEffect& effect) {
                                  return sweep.plan.points[effect.point].at(axis) > 0;
                                })
        ->largest_shift;
  };
  CHECK(shift_at("units.orc.stance") > 0);
  CHECK(shift_at("rules.d20.morale_dc") > 0);
  CHECK(shift_at("rules.d20.room") == 0);
  CHECK(std::ranges::is_sorted(effects, std::greater(), &PointEffect::largest_shift));
  CHECK(rulings_of(load({"rules.3d6.missile_halving=always"})).axes.at(6).values.back() == "wins");
}

TEST_CASE("the rulings include doctrines, but not what best play chooses") {
  const auto keys = [](const std::vector<std::string>& settings) {
    std::vector<std::string> all;
    for (const Axis& axis :
         rulings_of(parse_study("units.foot = {}\narmies = {'old guard' = {units = 'foot'}, y = "
                                "{units = 'foot', doctrine = 'raid'}}",
                                settings))
             .axes)
      all.push_back(axis.key);
    return join(all, " ");
  };
  CHECK(keys({}).ends_with(R"(armies."old guard".doctrine armies.y.doctrine units.foot.stance)"));
  CHECK(keys({"play=best"}).ends_with("room armies.y.doctrine"));
}

}  // namespace
}  // namespace sandtable::test

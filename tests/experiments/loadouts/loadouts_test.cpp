#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "base/contains.hpp"
#include "base/text.hpp"
#include "experiments/loadouts/shop.hpp"
#include "sandtable/commands/ask.hpp"
#include "sandtable/experiments/loadouts.hpp"
#include "support/support.hpp"

namespace sandtable::test {
namespace {

const Options exactly{.effort = {Method::exact}};

Study small_shop(const std::vector<std::string>& settings = {}) {
  return parse_study(
      "systems = ['d20']\n[loadouts]\nbudget = 16_000\nopponents = ['orc', 'elf longbow', 'regular "
      "shield']",
      settings);
}

std::set<std::string> frontier_of(const LoadoutsResult& result) {
  std::set<std::string> names;
  for (std::size_t i = 0; i < result.lasting_builds().size(); ++i) {
    if (!result.systems[0].builds[i].dominated_by) names.insert(result.builds[i].unit.name);
  }
  return names;
}

OptionValue option_of(const LoadoutsResult& result, std::string_view name) {
  return *std::ranges::find(result.systems[0].options, name, &OptionValue::option);
}

TEST_CASE("the known answers for 60,000 gp" * doctest::test_suite("long")) {
  CHECK(stock_shop(parse_study(""), {}).lists.lasting_builds().size() == 2643);
  const LoadoutsResult result =
      compare_loadouts(parse_study("systems = ['d20']\nloadouts = {budget = 60_000, cycles = 10}"));
  const LoadoutsInSystem& d20 = result.systems[0];
  CHECK(result.lasting_builds().size() == 614);

  const std::size_t one = d20.best_by_count.at(0);
  CHECK(result.builds[one].unit.build ==
        unit("two_handed heavy_crossbow medium armor_tier=3").build);
  CHECK(result.builds[one].total_cost == 50'875);
  CHECK(d20.builds[one].score.value == Near{0.7103, 0.002});
  const std::size_t five = d20.best_by_count.at(4);
  CHECK(result.builds[five].unit.build == unit("two_handed light").build);
  CHECK(result.builds[five].total_cost == 11'750);
  CHECK(d20.builds[five].score.value == Near{0.3620, 0.002});

  std::map<std::string, double> gains;
  for (const Upgrade& upgrade : d20.upgrades)
    gains[result.upgrades[upgrade.to].unit.name] = upgrade.score_gain;
  CHECK(gains["recruit human infantry two_handed"] == Near{0.158, 0.002});
  CHECK(gains["recruit human infantry light"] == Near{0.038, 0.002});

  std::size_t thriftiest = result.lasting_builds().size();
  const auto per_gold = [&](std::size_t i) {
    return d20.builds[i].score.value / static_cast<double>(result.builds[i].total_cost);
  };
  for (std::size_t i = thriftiest; i < result.builds.size(); ++i)
    thriftiest = per_gold(i) > per_gold(thriftiest) ? i : thriftiest;
  CHECK(d20.builds[thriftiest].score.value == Near{0.097, 0.002});
}

TEST_CASE("merging and pruning lose nothing against brute force") {
  const Study study = small_shop();
  const LoadoutsResult exact = compare_loadouts(study, {}, exactly);
  std::set<std::string> unbeaten;
  for (std::size_t i = 0; i < exact.lasting_builds().size(); ++i) {
    bool is_beaten = false;
    for (std::size_t j = 0; j < exact.lasting_builds().size(); ++j) {
      const double lead =
          exact.systems[0].builds[j].score.value - exact.systems[0].builds[i].score.value;
      const Gold saving = exact.builds[i].total_cost - exact.builds[j].total_cost;
      is_beaten = is_beaten || (saving >= 0 && lead > 1e-9) || (saving > 0 && lead > -1e-9);
    }
    if (!is_beaten) unbeaten.insert(exact.builds[i].unit.name);
  }
  CHECK(frontier_of(exact) == unbeaten);

  const LoadoutsResult sampled = compare_loadouts(study);
  CHECK(frontier_of(sampled) == unbeaten);
  CHECK(sampled.work.fewest_trials < sampled.work.most_trials);
  for (const OptionValue& option : exact.systems[0].options)
    CHECK(option_of(sampled, option.option).regret == Near{option.regret, 0.004});
}

TEST_CASE("a worse and dearer option is never on the frontier, and homebrew takes part") {
  const LoadoutsResult result = compare_loadouts(small_shop(
      {"rules.d20.melee.club={cost=3600, damage=1}", "rules.d20.melee.gilded={cost=3501, damage=2}",
       "qualities.rage={cost=100, damage=1}", "loadouts.qualities=rage", "loadouts.budget=13000"}));
  CHECK(!option_of(result, "club").is_on_frontier);
  CHECK(!option_of(result, "gilded").is_on_frontier);
  CHECK(option_of(result, "gilded").worth_it_at >= 3499);
  CHECK(option_of(result, "rage").is_on_frontier);
  CHECK(!option_of(result, "heavy").best);
}

TEST_CASE("at the price named an option reaches the frontier, and a piece above it does not") {
  const std::optional<Gold> price =
      option_of(compare_loadouts(small_shop(), {}, exactly), "weapon_tier=2").worth_it_at;
  REQUIRE(price);
  const auto is_worth_it = [](Gold cost) {
    return option_of(
               compare_loadouts(small_shop({fmt::format("rules.d20.weapon_tiers.2.cost={}", cost)}),
                                {}, exactly),
               "weapon_tier=2")
        .is_on_frontier;
  };
  CHECK(is_worth_it(*price));
  CHECK(!is_worth_it(*price + 2));
}

TEST_CASE("upgrades keep what the unit is and owns") {
  const Unit owned = unit("regular dwarf shield light brace");
  const LoadoutsResult stock = stock_shop(parse_study(""), owned).lists;
  CHECK(stock.upgrades.size() ==
        3 * 3 * 5 * 5 - 2);  // Less itself, and dual_wield at the same price.
  for (const Loadout& upgrade : stock.upgrades)
    CHECK(upgrade.unit.name == Has{"regular dwarf infantry"});
}

TEST_CASE(
    "a budget gets one recommendation, which may be conscripts, and no verdict is against it") {
  for (const char* budget : {"4000", "24000"}) {
    const Answer answer = ask(
        {"loadouts",
         {},
         {{"budget", budget}, {"system", "d20"}, {"trials", "30"}, {"set", "search.battles=2000"}}},
        MemoryFiles());
    const std::string army = answer.tables.at("armies").at(0, "army").text();
    const std::string text = to_string(answer.summary);
    CHECK(text.starts_with("In d20, buy " + army));
    CHECK(text.find("best single unit") == std::string::npos);
    CHECK((text == Has{"buys only conscripts"}) == (budget == std::string("4000")));
    const Table& options = answer.tables.at("options");
    const std::vector<std::string> words = split(army, " ");
    for (std::size_t row = 0; row < options.rows(); ++row) {
      if (contains(words, options.at(row, "option").text()))
        CHECK(options.at(row, "verdict").text() == "worth it");
    }
  }
}

TEST_CASE("a shop with nothing to sell, or too much, is refused") {
  CHECK(error_of([] { compare_loadouts(parse_study("loadouts.budget = 100")); }) ==
        Has{"buys nothing: the cheapest build costs 1,000 gp, as conscripts"});
  CHECK(error_in("loadouts.opponents = []") == Has{"is empty"});
  CHECK(error_in("loadouts.opponents = ['ork']") == Has{"did you mean \"orc\""});
  CHECK(error_of([] {
          compare_loadouts(
              parse_study("[loadouts]\nancestries = 'human,orc,elf,dwarf'\nstances = "
                          "'run,hold,advance'\nqualities = 'charge,brace,flying'"));
        }) == Has{"limit of 100,000"});
}

}  // namespace
}  // namespace sandtable::test

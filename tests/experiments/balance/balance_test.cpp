#include <algorithm>

#include <fmt/format.h>

#include "experiments/balance/fix_search.hpp"
#include "experiments/balance/ladder.hpp"
#include "experiments/panel.hpp"
#include "sandtable/experiments/balance.hpp"
#include "support/files.hpp"
#include "support/support.hpp"

namespace sandtable::test {
namespace {

Study homebrew(const std::vector<std::string>& settings = {}) {
  return parse_study(
      "ancestries.minotaur = {attack = 3, damage = 5, defense = 11, health = 22, morale = 6, "
      "movement = 5, tier = 1}",
      settings);
}

Ladder exact_ladder(const Study& study, const std::string& ancestry, OddsFinder& finder) {
  return {study,
          study.rules,
          kits_of(study),
          ancestry,
          {"standard", 10},
          [&](std::size_t duels, const OddsFinder::MakeJob& make_job) {
            return finder.odds(duels, make_job, 1, 0);
          }};
}

double exact_worth(const Study& study, const std::string& ancestry) {
  OddsFinder finder({}, {}, Method::exact);
  return exact_ladder(study, ancestry, finder).worth().value.value_or(99);
}

/// One kit and two peers, as recruits.
std::vector<std::string> small_panel(std::vector<std::string> settings = {}) {
  settings.insert(settings.end(), {"balance.kits=['two_handed light']", "balance.peers=human,orc",
                                   "balance.veterancies=1"});
  return settings;
}

TEST_CASE("the known worths" * doctest::test_suite("long")) {
  const Study study = homebrew({"ancestries.twin.like=human"});
  OddsFinder finder({}, {}, Method::exact);
  Ladder minotaur = exact_ladder(study, "minotaur", finder);
  CHECK(minotaur.rung(0)->score.value == Near{0.876468, 1e-6});
  CHECK(finder.work().solved == 375);
  CHECK(minotaur.rung(1)->score.value == Near{0.591956, 1e-6});
  CHECK(minotaur.worth().value.value_or(0) == Near{1.2774, 1e-4});
  CHECK(exact_worth(homebrew({"ancestries.minotaur.damage=4"}), "minotaur") == Near{1.05, 5e-3});
  const std::map<std::string, Near> known{{"goblin", {-0.862, 5e-4}},
                                          {"skeleton", {-0.355, 5e-4}},
                                          {"ogre", {1.647, 5e-4}},
                                          {"human", {-0.1066, 5e-5}},
                                          {"twin", {-0.1066, 5e-5}}};
  for (const auto& entry : known)
    CHECK(exact_ladder(study, entry.first, finder).worth().value.value_or(99) == entry.second);
}

TEST_CASE("a sampled worth is within 0.01 of the exact one, with a tier and an upkeep") {
  const BalanceResult result =
      balance_ancestries(homebrew({"balance.max_changes=0"}), {"Minotaurs"});
  const ScenarioResult& standard = result.ancestries.at(0).scenarios.at(0);
  CHECK(standard.worth.value.value_or(0) == Near{1.2774, 0.01});
  CHECK(standard.verdict == Verdict::strong);
  CHECK(suggested_tier(standard.worth) == 1);
  CHECK(result.target_tier == 1);
  CHECK(result.fixes.empty());
  const std::map<int, Gold> upkeeps{{-3, 0}, {0, 0}, {1, 250}, {2, 500}, {4, 2750}, {7, 6125}};
  for (const auto& [tier, upkeep] : upkeeps) CHECK(usual_upkeep(builtin_rules(), tier) == upkeep);
}

TEST_CASE("a copy of an ancestry has its worth, on the same dice") {
  const Study study = homebrew(small_panel({"ancestries.twin.like=dwarf"}));
  const auto worth = [&](const char* name) {
    return balance_ancestries(study, {name, {}}, {.effort = {.trials = 200}})
        .ancestries[0]
        .scenarios[0]
        .worth.value;
  };
  CHECK(worth("twin") == worth("dwarf"));
  CHECK(worth("twin") != worth("elf"));
}

TEST_CASE("the search finds the fixes that brute force does, and each is fair when judged again") {
  const std::vector<std::string> settings =
      small_panel({"balance.max_changes=2", "ancestries.minotaur.damage=7"});
  const Study study = homebrew(settings);
  const BalanceResult result = balance_ancestries(study, {"minotaur"}, {.effort = {Method::exact}});
  const std::vector<Fix> by_force = search_fixes(changes_up_to(2, {}), 1, [&](Fix& fix) {
    Study changed = study;
    for (const Stat stat : every<Stat>())
      changed.rules.ancestries["minotaur"].stats.*member_for(stat) += fix.changes.*member_for(stat);
    fix.worth.value = exact_worth(changed, "minotaur");
    return std::abs(*fix.worth.value - 1) <= 0.25;
  });
  CHECK(!by_force.empty());
  CHECK(std::ranges::equal(result.fixes, by_force, {}, &Fix::changes, &Fix::changes));
}

TEST_CASE("changes come by points, spare locked stats, and are not found greedily") {
  CHECK(changes_up_to(3, {}).size() ==
        376);  // The whole points within 3 of the origin in six dimensions.
  const std::vector lock{Stat::attack, Stat::damage, Stat::defense, Stat::morale};
  const std::vector<Fix> fixes =
      search_fixes(changes_up_to(3, lock), 0, [](Fix& fix) { return fix.changes.health <= -2; });
  REQUIRE(fixes.size() == 1);
  CHECK(fixes[0].changes == Stats{.health = -2});
}

TEST_CASE("an ancestry off the scale gets a bound") {
  const Study study = homebrew(
      small_panel({"ancestries.god={like='dragon', attack=99, damage=99, defense=99, tier=0}",
                   "balance.max_changes=1"}));
  const BalanceResult god = balance_ancestries(study, {"god"}, {.effort = {.trials = 100}});
  const ScenarioResult& strong = god.ancestries[0].scenarios[0];
  CHECK(!strong.worth.value);
  CHECK(strong.worth.low == 8);
  CHECK(strong.verdict == Verdict::strong);
  CHECK(god.fixes.empty());
  CHECK(verdict_on({.high = -8}, 0, 0.25) == Verdict::weak);
  CHECK(verdict_on({.low = 8}, 9, 0.25) == Verdict::unknown);
}

TEST_CASE("fights that never end give no lead to either side") {
  const Study study = homebrew(small_panel({"rules.max_rounds=1", "balance.distance=1000"}));
  CHECK(balance_ancestries(study, {"human"}, {.effort = {.trials = 10}})
            .ancestries[0]
            .scenarios[0]
            .worth.value == 0);
}

TEST_CASE("a panel that cannot be fought is refused") {
  CHECK(error_in("balance.peers = []") == Has{"study:1: balance.peers = []: is empty"});
  CHECK(error_in("balance.kits = ['orc shield']") == Has{"a kit has no ancestry"});
  CHECK(error_of([] { balance_ancestries(parse_study("balance.veterancies = [0]"), {}); }) ==
        Has{"infantry or ranged only"});
  CHECK(error_of([] { balance_ancestries(parse_study(""), {"ork"}); }) ==
        Has{"did you mean \"orc\""});
}

}  // namespace
}  // namespace sandtable::test

#include <algorithm>

#include <fmt/format.h>

#include "analysis/logistic.hpp"
#include "experiments/balance/crossing.hpp"
#include "experiments/balance/fix_search.hpp"
#include "experiments/balance/ladder.hpp"
#include "experiments/balance/remedies.hpp"
#include "experiments/panel.hpp"
#include "report/answers/balance/balance_summary.hpp"
#include "report/answers/balance/balance_tables.hpp"
#include "sandtable/experiments/balance.hpp"
#include "sandtable/experiments/run.hpp"
#include "support/files.hpp"
#include "support/support.hpp"

namespace sandtable::test {
namespace {

Study homebrew(const std::vector<std::string>& settings = {}) {
  return parse_study(
      "ancestries.minotaur = {attack = 3, damage = 5, defense = 11, health = 22, morale = 6, "
      "movement = 5, tier = 1}\n"
      "balance.price_battles = 0",
      settings);
}

TryFixes one_by_one(std::function<bool(Fix&)> is_fair) {
  return [is_fair = std::move(is_fair)](std::vector<Fix> changes) {
    std::vector<Fix> fair;
    for (Fix& change : changes) {
      if (is_fair(change)) fair.push_back(change);
    }
    return fair;
  };
}

Ladder exact_ladder(const Study& study, const std::string& ancestry, OddsFinder& finder) {
  return {study,
          study.rules,
          kits_of(study),
          {ancestry},
          {"standard", 10},
          [&](std::size_t duels, const OddsFinder::MakeJob& make_job) {
            return finder.odds(duels, make_job, 1);
          }};
}

double exact_worth(const Study& study, const std::string& ancestry) {
  OddsFinder finder({}, {}, Method::exact);
  return exact_ladder(study, ancestry, finder).worth().value.value_or(99);
}

/// One kit and two peers, as recruits.
std::vector<std::string> small_panel(std::vector<std::string> settings = {}) {
  settings.insert(settings.begin(), {"balance.kits=['two_handed light']", "balance.peers=human,orc",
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
      balance_ancestries(homebrew({"balance.max_changes=0"}), {{"Minotaurs"}});
  const ScenarioResult& standard = result.ancestries.at(0).scenarios.at(0);
  CHECK(standard.worth.value.value_or(0) == Near{1.2774, 0.01});
  CHECK(standard.verdict == Verdict::strong);
  CHECK(suggested_tier(standard.worth) == 1);
  CHECK(result.remedies.at(0).target_tier == 1);
  CHECK(result.remedies.at(0).fixes.empty());
  const std::map<int, Gold> upkeeps{{-3, 0}, {0, 0}, {1, 250}, {2, 500}, {4, 2750}, {7, 6125}};
  for (const auto& [tier, upkeep] : upkeeps) CHECK(usual_upkeep(builtin_rules(), tier) == upkeep);
}

TEST_CASE("a copy of an ancestry has its worth, on the same dice") {
  const Study study = homebrew(small_panel({"ancestries.twin.like=dwarf"}));
  const auto worth = [&](const char* name) {
    return balance_ancestries(study, {{name}}, {.effort = {.trials = 200}})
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
  const BalanceResult result =
      balance_ancestries(study, {{"minotaur"}}, {.effort = {Method::exact}});
  const std::vector<Fix> by_force =
      search_fixes(changes_up_to(2, {}), 1, one_by_one([&](Fix& fix) {
                     Study changed = study;
                     for (const Stat stat : every<Stat>())
                       changed.rules.ancestries["minotaur"].stats.*member_for(stat) +=
                           fix.changes.*member_for(stat);
                     fix.worth.value = exact_worth(changed, "minotaur");
                     return std::abs(*fix.worth.value - 1) <= 0.25;
                   }));
  CHECK(!by_force.empty());
  CHECK(
      std::ranges::equal(result.remedies.at(0).fixes, by_force, {}, &Fix::changes, &Fix::changes));
}

TEST_CASE("changes come by points, spare locked stats, and are not found greedily") {
  CHECK(changes_up_to(3, {}).size() ==
        376);  // The whole points within 3 of the origin in six dimensions.
  const std::vector lock{Stat::attack, Stat::damage, Stat::defense, Stat::morale};
  const std::vector<Fix> fixes = search_fixes(
      changes_up_to(3, lock), 0, one_by_one([](Fix& fix) { return fix.changes.health <= -2; }));
  REQUIRE(fixes.size() == 1);
  CHECK(fixes[0].changes == Stats{.health = -2});
}

TEST_CASE("an ancestry off the scale gets a bound") {
  const Study study = homebrew(
      small_panel({"ancestries.god={like='dragon', attack=99, damage=99, defense=99, tier=0}",
                   "balance.max_changes=1"}));
  const BalanceResult god = balance_ancestries(study, {{"god"}}, {.effort = {.trials = 100}});
  const ScenarioResult& strong = god.ancestries[0].scenarios[0];
  CHECK(!strong.worth.value);
  CHECK(strong.worth.low == 8);
  CHECK(strong.verdict == Verdict::strong);
  CHECK(god.remedies.at(0).fixes.empty());
  CHECK(verdict_on({.high = -8}, 0, 0.25) == Verdict::weak);
  CHECK(verdict_on({.low = 8}, 9, 0.25) == Verdict::unknown);
}

TEST_CASE("fights that never end give no lead to either side") {
  const Study study = homebrew(small_panel({"rules.max_rounds=1", "balance.distance=1000"}));
  CHECK(balance_ancestries(study, {{"human"}}, {.effort = {.trials = 10}})
            .ancestries[0]
            .scenarios[0]
            .worth.value == 0);
}

TEST_CASE("a crossing is found on a long scale in few steps, and off it as a bound") {
  int steps = 0;
  const auto score_at = [&](int step) {
    ++steps;
    return Estimate{logistic((700.25 - step) / 50)};
  };
  CHECK(crossing_within(-1000, 0, 1000, score_at).value.value_or(0) == Near{700.25, 1e-6});
  CHECK(steps <= 22);
  CHECK(crossing_within(0, 3, 500, score_at).low == 500);
  CHECK(crossing_within(0, 2, 9, [](int step) {
          return Estimate{0.499 - step / 20.0, 0.001};
        }).value == 0);
  CHECK(crossing_within(800, 900, 1000, score_at).high == 800);
}

TEST_CASE("a worth by one yardstick is where duels with points of that kind alone cross a half") {
  const Study study =
      homebrew(small_panel({"balance.peers=human", "balance.max_changes=0", "systems=d20"}));
  const auto score_against = [&](const std::string& words) {
    Study duel = study;
    duel.units = {unit("minotaur two_handed light", study.rules),
                  unit(words + " two_handed light", study.rules)};
    duel.matchups = {{"duel", 0, 1, default_terms(study)}};
    return score(run_study(duel, {.effort = {Method::exact}}).systems[0].odds[0]);
  };
  const double even = logit(score_against("recruit"));
  const double promoted = score_against("regular");
  const AncestryBalance minotaur =
      balance_ancestries(study, {{"minotaur"}}, {.effort = {Method::exact, {}, 10}}).ancestries[0];
  CHECK(minotaur.in_veterancy.value.value_or(0) == Near{even / (even - logit(promoted))});
  CHECK(minotaur.in_gear.value > minotaur.deciding().worth.value);
  REQUIRE(minotaur.equal_ratings.size() == 2);
  CHECK(minotaur.equal_ratings[0].peers.veterancy == "regular");
  CHECK(minotaur.equal_ratings[0].score.value == Near{promoted});
  CHECK(minotaur.equal_ratings[1].score.value == Near{score_against("weapon_tier=2 armor_tier=2")});
}

TEST_CASE("a trait that counts only in battles is judged in a crowd") {
  const Study study =
      homebrew(small_panel({"ancestries.dryad={like='human', qualities=['healer']}",
                            "ancestries.troll={like='human', qualities=['regeneration']}",
                            "balance.max_changes=0", "systems=d20"}));
  const BalanceResult result =
      balance_ancestries(study, {{"dryad", "human", "troll"}}, {.effort = {.trials = 500}});
  const AncestryBalance& dryad = result.ancestries[0];
  CHECK(dryad.battle_traits == std::vector<std::string>{"healer"});
  CHECK(dryad.scenarios.front().worth.value == result.ancestries[1].scenarios.front().worth.value);
  CHECK(dryad.deciding().scenario == "crowd");
  CHECK(dryad.deciding().worth.low > result.ancestries[1].scenarios.back().worth.high);
  CHECK(result.ancestries[2].deciding().scenario == "standard");
}

TEST_CASE("a quality is worth what it adds to an ancestry") {
  const Study study =
      homebrew(small_panel({"qualities.fine_gear={attack=1, defense=1}", "qualities.plume={}",
                            "ancestries.fine={like='human', attack=3, defense=13}",
                            "balance.peers=human", "systems=d20"}));
  const BalanceResult result = balance_ancestries(study, {.qualities = {"Fine Gear", "plume"}},
                                                  {.effort = {Method::exact, {}, 10}});
  CHECK(result.ancestries.empty());
  const QualityBalance::InScenario& gear = result.qualities.at(0).deciding();
  CHECK(gear.worth.value.value_or(0) ==
        Near{exact_worth(study, "fine") - exact_worth(study, "human")});
  for (const QualityBalance::InScenario& plume : result.qualities.at(1).scenarios) {
    CHECK(plume.worth.value == 0);
  }
}

TEST_CASE("the ready traits' tiers and prices, and the manual's, are current") {
  const std::string manual = read_file(source_path("docs/balance.md"));
  const Study study = parse_study("systems = ['d20']");
  const QualityBalance of = balance_ancestries(study, {.qualities = {"poison"}}).qualities.at(0);
  CHECK(manual ==
        Has{fmt::format("| poison | {:.2f} | {:.2f} | {} | {} |", *of.scenarios.front().worth.value,
                        *of.scenarios.back().worth.value, *of.deciding().suggested_tier,
                        study.rules.qualities.at("poison").cost_multiple.to_string())});
  CHECK(!is_misjudged(study.rules, of));
}

TEST_CASE("a fix may change the number in an effect, unless another creature has it too") {
  const auto fixes_with = [](std::vector<std::string> settings) {
    settings.insert(settings.end(),
                    {"ancestries.troll={like='human', qualities=['keen']}",
                     "qualities.keen.effects=['+5 attack']",
                     "balance.lock=attack,damage,defense,health,morale,movement", "systems=d20"});
    return balance_ancestries(homebrew(small_panel(settings)), {{"troll"}, 0},
                              {.effort = {.trials = 20'000}})
        .remedies.at(0)
        .fixes;
  };
  const std::vector<Fix> fixes = fixes_with({});
  REQUIRE(fixes.size() == 1);
  CHECK(fixes[0].effects.at(0).change < 0);
  CHECK(exact_worth(homebrew(small_panel(
                        {fmt::format("ancestries.troll={{like='human', effects=['+{} attack']}}",
                                     5 + fixes[0].effects[0].change)})),
                    "troll") == Near{0, 0.25});
  CHECK(fixes_with({"units.monks.qualities=keen"}).empty());
  CHECK(fixes_with({"balance.lock_effects=true"}).empty());
}

TEST_CASE("3d6 counts troops and effects in Unit Strength, and mends a level") {
  const Study study = homebrew(small_panel(
      {"ancestries.wyrm={like='human', effects=['+9 roll']}", "balance.max_changes=0"}));
  const BalanceResult result = balance_ancestries(study, {{"minotaur", "dragon", "wyrm"}},
                                                  {.effort = {Method::exact, {}, 10}});
  // A tier is a point of Unit Strength, as 50 troops are.
  const Us3d6Standing minotaur = result.ancestries[0].in_3d6.value();
  CHECK(minotaur.even_troops.value.value_or(0) == Near{50, 1e-3});
  CHECK(minotaur.humans_matched.value.value_or(0) == Near{150, 1e-3});
  CHECK(minotaur.effects.value == 0);
  CHECK(result.ancestries[2].in_3d6->effects.value > 1);

  CHECK(result.ancestries[1].in_3d6->verdict == Verdict::weak);
  Study mended = study;
  mended.rules.ancestries["dragon"].level = result.ancestries[1].in_3d6->suggested_level.value();
  CHECK(balance_ancestries(mended, {{"dragon"}}, {.effort = {.trials = 100}})
            .ancestries[0]
            .in_3d6->verdict == Verdict::fair);
}

TEST_CASE("in a study for 3d6 alone a remedy is a level, and those of peers allow for each other") {
  Study study = homebrew(
      small_panel({"systems=3d6", "ancestries.orc={level=4, damage=6}", "balance.max_changes=1"}));
  const BalanceQuestion question{{"orc", "human", "ogre"}};
  const std::vector<Remedy> remedies =
      balance_ancestries(study, question, {.effort = {.trials = 2'000}}).remedies;
  for (const Remedy& remedy : remedies) {
    CHECK(remedy.chosen.points == 0);
    CHECK(remedy.tier == remedy.target_tier);
    CHECK(remedy.fixes.empty());
  }
  study.rules = with_remedies(study.rules, remedies);
  for (const AncestryBalance& of :
       balance_ancestries(study, question, {.effort = {.trials = 2'000}}).ancestries)
    CHECK(of.in_3d6.value().verdict == Verdict::fair);
}

TEST_CASE("fixes chosen together leave rivals closer than the smallest fixes do" *
          doctest::test_suite("long")) {
  const Study study = homebrew(small_panel(
      {"ancestries.golem={like='human', qualities=['thick_hide']}",
       "ancestries.brute={like='orc', damage=6, attack=0, health=19}", "balance.max_changes=2",
       "balance.kits=['two_handed light', 'shield light']", "systems=d20"}));
  const BalanceResult result =
      balance_ancestries(study, {{"golem", "brute"}}, {.effort = {.trials = 20'000}});
  std::vector<Remedy> smallest = result.remedies;
  for (Remedy& remedy : smallest) remedy.chosen = remedy.fixes.at(0);
  OddsFinder finder({}, {}, Method::sample);
  const auto gap = [](const std::optional<Estimate>& score) {
    return std::abs(score.value().value - 0.5);
  };
  CHECK(gap(result.rivalries.at(0).with_remedies) < gap(result.rivalries[0].score));
  CHECK(gap(result.rivalries[0].with_remedies) <
        gap(rivalries_of(Judge(study, finder), smallest)[0].with_remedies));
}

TEST_CASE("a panel that cannot be fought is refused") {
  CHECK(error_in("balance.peers = []") == Has{"study:1: balance.peers = []: is empty"});
  CHECK(error_in("balance.kits = ['orc shield']") == Has{"a kit has no ancestry"});
  CHECK(error_of([] { balance_ancestries(parse_study("balance.veterancies = [0]"), {}); }) ==
        Has{"infantry or ranged only"});
  CHECK(error_of([] { balance_ancestries(parse_study(""), {{"ork"}}); }) ==
        Has{"did you mean \"orc\""});
}

TEST_CASE(
    "a creature far from its tier gets a larger fix that keeps it, and is never mended the wrong "
    "way") {
  const std::string mage = "ancestries.mage={like='human', health=6, defense=9, tier=1}";
  const auto remedy_with = [&](const std::string& setting) {
    return balance_ancestries(homebrew(small_panel({mage, "systems=d20", setting})), {{"mage"}})
        .remedies.at(0);
  };
  const Remedy kept = remedy_with("balance.lock=attack");
  CHECK(kept.tier == 1);
  CHECK(kept.chosen.points > 3);
  Study fixed = homebrew(small_panel({mage}));
  fixed.rules = with_remedies(fixed.rules, {kept});
  CHECK(exact_worth(fixed, "mage") == Near{1, 0.25});
  CHECK(kept.chosen.changes.attack == 0);

  const Remedy limited = remedy_with("balance.max_changes=2");
  CHECK(limited.tier < 1);
  CHECK(limited.chosen.points <= 2);
  for (const Stat stat : every<Stat>()) CHECK(limited.chosen.changes.*member_for(stat) >= 0);
}

TEST_CASE("a fix does not open a lopsided pair if another will do, and says so if none will") {
  // Against this hide, a minotaur's last point of damage is most of what it has.
  const std::vector<std::string> setting = small_panel(
      {"systems=d20", "ancestries.minotaur={health=20, damage=7}", "balance.max_changes=2",
       "ancestries.golem={like='human', tier=1, health=8, effects='reduction 7'}"});
  const BalanceResult free = balance_ancestries(homebrew(setting), {{"minotaur"}});
  CHECK(free.remedies.at(0).chosen.points > 0);
  CHECK(free.remedies.at(0).chosen.changes.damage == 0);
  CHECK(free.rivalries.empty());

  std::vector<std::string> locked = setting;
  locked.emplace_back("balance.lock=attack,defense,health,morale,movement");
  const BalanceResult forced = balance_ancestries(homebrew(locked), {{"minotaur"}});
  CHECK(to_string(balance_summary(homebrew(locked), forced, "")) ==
        Has{"opens a lopsided pair, which no fix found avoids: golem scores"});
}

}  // namespace
}  // namespace sandtable::test

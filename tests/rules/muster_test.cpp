#include <array>

#include "rules/muster.hpp"
#include "rules/unit_numbers.hpp"
#include "support/files.hpp"
#include "support/support.hpp"

namespace sandtable::test {
namespace {

/// Attack, damage, defense, health, morale, movement, rating, cost, upkeep and Unit Strength.
using Line = std::array<std::int64_t, 10>;

Line line_of(std::string_view words, const Rules& rules = builtin_rules()) {
  const Unit built = unit(words, rules);
  const Weapon weapon = built.melee.value_or(built.ranged.value_or(Weapon{}));
  return {weapon.attack,  weapon.damage,         built.defense, built.health, built.morale,
          built.movement, built.strength_rating, built.cost,    built.upkeep, built.unit_strength};
}

TEST_CASE("every unit of the reference has exactly its stats") {
  for (const std::string name : {"book-rules", "house-rules", "edge-cases", "edge-switches"}) {
    const Study study = load_study(source_path("tests/reference/" + name + ".toml"));
    const std::vector<Row> rows =
        parse_csv(read_file(source_path("tests/reference/" + name + ".units.csv")));
    REQUIRE(rows.size() == study.units.size());
    for (std::size_t i = 0; i < rows.size(); ++i) {
      Row actual{{"unit", study.units[i].name}};
      for (const auto& [column, value] : numbers_of(study.units[i])) {
        if (rows[i].contains(std::string(column)))
          actual[std::string(column)] = value ? std::to_string(*value) : "";
      }
      CHECK_MESSAGE(actual == rows[i], name, " ", study.units[i].name);
    }
  }
}

TEST_CASE("each ancestry") {
  CHECK(line_of("human") == Line{2, 3, 12, 15, 5, 4, 2, 5000, 250, 3});
  CHECK(line_of("dwarf") == Line{2, 3, 13, 16, 7, 3, 2, 5000, 250, 3});
  CHECK(line_of("elf") == Line{4, 3, 12, 13, 5, 5, 2, 5000, 250, 3});
  CHECK(line_of("halfling") == Line{3, 2, 15, 14, 7, 3, 2, 5000, 250, 3});
  CHECK(line_of("orc") == Line{2, 4, 10, 15, 4, 4, 2, 5000, 250, 3});
  CHECK(line_of("goblin") == Line{1, 2, 12, 14, 2, 4, 1, 5000, 250, 4});
  CHECK(line_of("skeleton") == Line{0, 3, 12, 10, 0, 4, 2, 5000, 250, 3});
  CHECK(line_of("ogre") == Line{3, 6, 11, 26, 4, 4, 4, 5000, 750, 3});
  CHECK(line_of("dragon") == Line{10, 12, 20, 60, 10, 8, 8, 5000, 5250, 7});
}

TEST_CASE("each veterancy") {
  CHECK(line_of("conscript") == Line{0, 2, 10, 15, 1, 4, 1, 1000, 0, 2});
  CHECK(line_of("regular") == Line{5, 4, 13, 30, 7, 4, 3, 5000, 1000, 11});
  CHECK(line_of("veteran") == Line{8, 5, 14, 45, 9, 4, 4, 5000, 2500, 12});
  CHECK(line_of("elite") == Line{11, 7, 15, 60, 11, 4, 5, 5000, 10000, 13});
  CHECK(line_of("hero") == Line{17, 9, 17, 75, 15, 4, 6, 5000, 25000, 14});
}

TEST_CASE("each weapon and engine") {
  CHECK(line_of("shield") == Line{2, 3, 14, 15, 5, 4, 2, 7000, 250, 3});
  CHECK(line_of("two_handed") == Line{2, 5, 12, 15, 5, 4, 2, 8500, 250, 3});
  CHECK(line_of("dual_wield") == Line{4, 3, 12, 15, 5, 4, 2, 7000, 250, 3});
  CHECK(line_of("thrown") == Line{2, 5, 12, 15, 5, 4, 2, 5000, 250, 3});
  CHECK(line_of("shortbow") == Line{2, 3, 12, 15, 5, 4, 2, 7000, 250, 3});
  CHECK(line_of("light_crossbow") == Line{4, 3, 12, 15, 5, 4, 2, 7500, 250, 3});
  CHECK(line_of("longbow") == Line{2, 3, 12, 15, 5, 4, 2, 11500, 250, 3});
  CHECK(line_of("heavy_crossbow") == Line{2, 4, 12, 15, 5, 4, 2, 9000, 250, 3});
  CHECK(line_of("ballista") == Line{4, 5, 8, 8, 5, 2, 2, 10000, 250, 3});
  CHECK(line_of("catapult") == Line{2, 8, 8, 8, 5, 1, 2, 20000, 250, 3});
  CHECK(line_of("trebuchet regular ogre") == Line{3, 13, 7, 16, 6, 1, 5, 40000, 1500, 6});
  const std::map<std::string, int> reaches{
      {"thrown", 1},          {"shortbow", 5},  {"light_crossbow", 5}, {"longbow", 10},
      {"heavy_crossbow", 10}, {"ballista", 10}, {"catapult", 15},      {"trebuchet", 20}};
  for (const auto& [weapon, reach] : reaches) CHECK(unit(weapon).reach == reach);
}

TEST_CASE("each armor and tier") {
  CHECK(line_of("light") == Line{2, 3, 14, 15, 5, 4, 2, 6000, 250, 4});
  CHECK(line_of("medium") == Line{2, 3, 16, 15, 5, 2, 2, 10000, 250, 5});
  CHECK(line_of("heavy") == Line{2, 3, 18, 15, 5, 2, 2, 30000, 250, 6});
  CHECK(line_of("medium armor_tier=2") == Line{2, 3, 17, 15, 5, 2, 3, 15000, 250, 6});
  CHECK(line_of("medium armor_tier=3") == Line{2, 3, 18, 15, 5, 4, 3, 40000, 250, 7});
  CHECK(line_of("heavy armor_tier=4") == Line{2, 3, 21, 15, 5, 2, 4, 160000, 250, 9});
  CHECK(line_of("light armor_tier=5") == Line{2, 3, 19, 15, 5, 4, 4, 636000, 250, 8});
  CHECK(line_of("weapon_tier=2") == Line{3, 3, 12, 15, 5, 4, 3, 10000, 250, 3});
  CHECK(line_of("weapon_tier=3") == Line{4, 4, 12, 15, 5, 4, 3, 35000, 250, 3});
  CHECK(line_of("weapon_tier=4") == Line{5, 5, 12, 15, 5, 4, 4, 135000, 250, 3});
  CHECK(line_of("weapon_tier=5") == Line{7, 7, 12, 15, 5, 4, 4, 635000, 250, 3});
}

TEST_CASE("hybrids and cavalry pay their multiples") {
  CHECK(line_of("shield longbow weapon_tier=2") == Line{3, 3, 14, 15, 5, 4, 3, 23500, 375, 3});
  CHECK(unit("shield longbow").defense_against_shots == 12);
  CHECK(line_of("cavalry shield heavy armor_tier=2") == Line{2, 3, 21, 15, 5, 6, 3, 82000, 375, 7});
}

TEST_CASE("a quality counts once, and the rating is rounded once") {
  const Rules rules =
      rules_with({"qualities.fearless = {health = 2, tier = 0.5, cost = 7, upkeep = 9}"});
  CHECK(line_of("regular skeleton fearless weapon_tier=2", rules) ==
        Line{4, 4, 13, 24, 2, 4, 4, 10007, 1009, 11});
  CHECK(unit("conscript skeleton", rules).upkeep == 0);
}

TEST_CASE("damage and movement have floors") {
  const Rules rules = rules_with({"ancestries.human.damage=0", "ancestries.human.movement=1"});
  CHECK(line_of("conscript heavy", rules) == Line{0, 0, 16, 15, 1, 1, 1, 26000, 0, 5});
}

TEST_CASE("Unit Strength takes decimals as written") {
  CHECK(unit("troops=30 level=1.2 av=0.2").unit_strength == 2);
  CHECK(unit("troops=1 level=0").unit_strength == 1);
  CHECK(unit("formation").unit_strength == 8);
  CHECK(unit("formation shield").unit_strength == 9);
  CHECK(unit("warriors berserks").unit_strength == 10);
}

TEST_CASE("an illegal build names the rule that it breaks") {
  const std::map<std::string, std::string> rule_of{
      {"conscript cavalry", "infantry or ranged only"},
      {"conscript weapon_tier=2", "conscripts have tier 1 gear"},
      {"armor_tier=2", "unarmored units have armor tier 1"},
      {"infantry longbow", "infantry carries no ranged weapon"},
      {"ranged shield", "carries no melee weapon"},
      {"artillery", "needs an engine"},
      {"ballista light", "no weapons, armor or upgrades"},
      {"cavalry ballista", "only artillery has an engine"},
      {"cavalry formation", "cavalry cannot be in formation"}};
  for (const auto& entry : rule_of)
    CHECK(error_of([&] { unit(entry.first); }) == Has{entry.second});
  CHECK(error_of([] { build_unit(builtin_rules(), "x", {.weapon_tier = 6}); }) ==
        "x: tiers go from 1 to 5");
}

TEST_CASE("built health has a limit") {
  const Rules rules = rules_with({"ancestries.human.health=6000", "qualities.big.health=1"});
  CHECK(unit("hero", rules).health == 30'000);
  CHECK(error_of([&] { unit("hero big", rules); }) ==
        Has{"health is 30,005, and must be from 1 to 30,000"});
}

TEST_CASE(
    "a cost_multiple multiplies the whole cost, but a ready trait is in its ancestry's own price") {
  const Rules rules = rules_with(
      {"ancestries.troll={like='human', cost=1000, cost_multiple=2.5, qualities='regeneration'}",
       "qualities.keen={cost=501, cost_multiple=1.1}"});
  CHECK(unit("troll", rules).cost == 15'000);
  CHECK(unit("troll", rules).strength_rating == 2);
  CHECK(unit("troll shield keen", rules).cost ==
        23'379);  // 8,501 x 2.5, and then x 1.1, each rounded up.
  CHECK(unit("regeneration", rules).cost == 7'500);
  CHECK(unit("regeneration", rules).strength_rating == 3);
  CHECK(unit("fearless flying charge", rules).cost == 5'000);
  CHECK(error_in("qualities.curse.effects = 'inflicts thick_hide'") == "no error");
  CHECK(error_in("qualities.keen.cost_multiple = 0") == Has{"0.01"});
}

}  // namespace
}  // namespace sandtable::test

#include <fmt/format.h>

#include "report/answers/rules_reports.hpp"
#include "study/schema/resolved.hpp"
#include "support/files.hpp"
#include "support/support.hpp"

namespace sandtable::test {
namespace {

std::vector<std::string> matchup_names(const Study& study) {
  std::vector<std::string> names;
  for (const Matchup& matchup : study.matchups) names.push_back(matchup.name);
  return names;
}

TEST_CASE("units keep the file's order, and pair off in order of name") {
  const Study study = parse_study("[units]\nc = {}\n\"Б\" = {}\na = {}");
  CHECK(study.units[0].name == "c");
  CHECK(matchup_names(study) == std::vector<std::string>{"a vs c", "a vs Б", "c vs Б"});
  CHECK(study.seed == 1);
  CHECK(study.trials == 100'000);
  CHECK(study.matchups[0].terms.distance == 10);
  CHECK(study.matchups[0].terms.volleys == 2);
}

TEST_CASE("the rulebooks' words, in any case, mean ours") {
  const Study study = parse_study(R"(
    Trials = 1e6
    [Rules.D20.Melee."Weapon and Shield"]
    Cost = 1
    [UNITS.Guard]
    Ancestry = "Dwarves"
    Veterancy = "Heroes"
    Melee = "Weapon and Shield"
    Armour = "Heavy Armor"
    "Weapon Tier" = "Tier 3"
    [UNITS.guard]
    type = "missile"
    ranged = "Light Crossbows"
    veterancy = "Tier 2"
    [UNITS.third]
    melee = "Two-Handed Weapons"
    veterancy = 0
    qualities = "Charge, BRACE")");
  CHECK(study.trials == 1'000'000);
  CHECK(study.units[0].build == unit("hero dwarf shield heavy weapon_tier=3").build);
  CHECK(study.units[0].cost == 60'001);
  CHECK(study.units[1].build == unit("regular light_crossbow").build);
  CHECK(study.units[2].build == unit("conscript two_handed charge brace").build);
}

TEST_CASE("a new name adds a row to any table") {
  const Rules rules = rules_with({"rules.d20.melee.Lance={cost=10, damage=3}",
                                  "rules.d20.weapon_tiers.6={attack=9}",
                                  "rules.d20.veterancy.legend={tier=7, health_multiple=9}"});
  const Unit legend = unit("legend lance weapon_tier=6", rules);
  CHECK(legend.health == 135);
  CHECK(legend.cost == 635'010);
  CHECK(legend.strength_rating == 11);
}

TEST_CASE("an ancestry can be like another, wherever that one stands") {
  const Rules rules = parse_study(R"([ancestries]
    c = {like = "b", damage = 9}
    b = {like = "Orcs", attack = 7}
    orc = {health = 17}
    elf = {like = "ogre"})")
                          .rules;
  CHECK(rules.ancestries.at("c").stats == Stats{7, 9, 10, 17, 4, 4});
  CHECK(rules.ancestries.at("elf").troops == 25);
  CHECK(rules.ancestries.at("elf").stats.health == 26);
}

TEST_CASE("includes are relative to their file, whose own keys win") {
  const Scratch folder;
  folder.write("sub/common.toml", "seed = 3\ntrials = 3\n[units.a]\narmor = 'light'\n[units.b]");
  folder.write("sub/one.toml",
               "include = ['common.toml']\ntrials = 4\n[[matchups]]\na = 'a'\nb = 'b'");
  folder.write("sub/two.toml", "include = 'common.toml'");
  const Study study =
      load_study(folder.write("study.toml",
                              "include = ['sub/one.toml', 'sub/two.toml']\nseed = 9\n"
                              "[units.a]\nmelee = 'shield'\n[[matchups]]\na = 'b'\nb = 'a'"));
  CHECK(study.seed == 9);
  CHECK(study.trials == 4);
  CHECK(study.units[0].defense == 16);
  CHECK(matchup_names(study) == std::vector<std::string>{"a vs b", "b vs a"});
}

TEST_CASE("settings reach any key, listed or paired match-ups too") {
  const std::string units = "[units]\na = {}\n'b = c' = {}\n";
  const Study paired =
      parse_study(units, {"matchups.\"a vs b = c\".distance=3", "units.\"b = c\".armor=Heavy Armor",
                          "systems=['3d6']", "units.a.qualities=charge,brace", "trials = 1_000"});
  CHECK(paired.matchups[0].terms.distance == 3);
  CHECK(paired.units[1].build.armor == "heavy");
  CHECK(paired.systems == std::vector{System::us3d6});
  CHECK(paired.units[0].qualities.size() == 2);
  CHECK(paired.trials == 1000);
  const Study listed = parse_study(units + "[[matchups]]\nname = 'gate'\na = 'a'\nb = 'a'",
                                   {"matchups.gate.first=b"});
  CHECK(listed.matchups.at(0).terms.first == First::b);
}

TEST_CASE("a file saved on Windows reads the same") {
  const Scratch folder;
  CHECK(load_study(folder.write("s.toml", "\xEF\xBB\xBFseed = 5\r\n\r\n[units.a]\r\n")).seed == 5);
}

TEST_CASE("a new name that is likely a slip draws a note") {
  CHECK(parse_study("rules.d20.melee.sheild.cost = 1\nrules.d20.melee.lance.cost = 1").notes ==
        std::vector<std::string>{"study:1: \"sheild\" is new to melee; did you mean \"shield\"?"});
  CHECK(
      error_in("ancestries.troll.like = 'ogr'\nunits.x.ancestry = 'troll'").find("built health") ==
      std::string::npos);
  CHECK(error_in("ancestries.orx.health = 20") == Has{"did you mean \"orc\"?"});
  CHECK(parse_study("units.guard = {}", {"units.gaurd.armor=light"}).notes.at(0) ==
        Has{"had no unit \"gaurd\""});
}

TEST_CASE("an empty list clears the match-ups before it") {
  CHECK(parse_study("units = {a = {}, b = {}}\nmatchups = [{a = 'a', b = 'a'}]", {"matchups=[]"})
            .matchups.at(0)
            .name == "a vs b");
}

TEST_CASE("printed rules read back as the same rules") {
  const Rules rules =
      rules_with({"rules.d20.damage.critical=1.75", "qualities.\"Ёж \\\"x\\\"\".tier=0.1",
                  "ancestries.kobold.like=goblin", "rules.3d6.missile_halving=always"});
  const std::string text = to_string(rules_answer(rules).summary);
  CHECK(flatten(rules_tree(parse_study(text).rules)) == flatten(rules_tree(rules)));
  CHECK(text == Has{"critical = 1.75  # house rule; built in: 1.5"});
  CHECK(text == Has{"max_increments = 5  # companion"});
  CHECK(house_rules(parse_study(to_string(rules_answer(builtin_rules()).summary)).rules).empty());
}

}  // namespace
}  // namespace sandtable::test

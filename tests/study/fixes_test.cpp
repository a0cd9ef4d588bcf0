#include "base/text.hpp"
#include "study/fixes.hpp"
#include "study/read/draft.hpp"
#include "support/support.hpp"

namespace sandtable::test {
namespace {

const std::string trolls =
    "ancestries.troll = {like = 'ogre', level = 2, qualities = ['regeneration']}\n"
    "ancestries.runt = {like = 'troll'}\n";

TEST_CASE("written fixes give the fixed rules, and reach no ancestry that is like theirs") {
  const Rules rules = parse_study(trolls).rules;
  Rules fixed = rules;
  fixed.ancestries["troll"].stats.damage = 4;
  fixed.ancestries["troll"].level = 0;
  fixed.qualities["regeneration"].effects[0].amount = 2;
  const Study study = parse_study(trolls + fixes_toml(rules, rules, fixed));
  CHECK(changes_tree(fixed, study.rules).children.empty());
  CHECK(study.rules.ancestries.at("troll").stats.damage == 4);
  CHECK(study.rules.ancestries.at("runt").stats.damage == 6);
  CHECK(study.notes.at(0) == Has{"replace the study's own numbers for troll and regeneration"});
}

TEST_CASE("an edit wins over the fix that was written before it, even an edit of the model") {
  const Rules rules = parse_study(trolls).rules;
  Rules fixed = rules;
  fixed.ancestries["troll"].stats.damage = 4;
  fixed.ancestries["troll"].stats.health = 24;
  fixed.qualities["regeneration"].effects[0].amount = 2;
  const std::string fixes = fixes_toml(rules, rules, fixed);

  const Study edited = parse_study(replace_all(trolls, "level", "damage = 9, level") + fixes);
  CHECK(edited.rules.ancestries.at("troll").stats.damage == 9);
  CHECK(edited.rules.ancestries.at("troll").stats.health == 24);
  CHECK(edited.notes.at(0) == Has{"fixes.ancestries.troll.damage = 4 is left out: it was to "
                                  "replace 6, and the study now has 9 at study:1"});
  const Rules others =
      parse_study("ancestries.ogre.health = 40\nqualities.regeneration.effects = 'heals 5'\n" +
                  trolls + fixes)
          .rules;
  CHECK(others.ancestries.at("troll").stats.health == 40);
  CHECK(others.qualities.at("regeneration").effects.at(0).amount == 5);
}

TEST_CASE("fixes that are written over others hold, with those or without") {
  const Rules own = parse_study(trolls).rules;
  Rules first = own;
  first.ancestries["troll"].stats.damage = 4;
  first.ancestries["troll"].stats.attack = 1;
  Rules second = own;
  second.ancestries["troll"].stats.damage = 5;
  const MemoryFiles files{{"first.toml", fixes_toml(own, own, first)},
                          {"second.toml", fixes_toml(own, first, second)},
                          {"both.toml", "include = ['first.toml', 'second.toml']\n" + trolls},
                          {"last.toml", "include = 'second.toml'\n" + trolls}};
  for (const char* file : {"both.toml", "last.toml"}) {
    Draft draft(files);
    draft.add_file(file);
    CHECK(changes_tree(second, draft.resolve().rules).children.empty());
    CHECK(changes_tree(own, rules_before_fixes(draft.tree())).children.empty());
  }
}

TEST_CASE("a stored fix that does not say what it replaces still holds, and asks to be rewritten") {
  const Study study = parse_study(trolls + "fixes.ancestries.troll.damage = 4");
  CHECK(study.rules.ancestries.at("troll").stats.damage == 4);
  CHECK(study.notes.at(0) == Has{"have balance write them again"});
  CHECK(error_in(trolls + "fixes.ancestries.troll = {damage = 4, was = {health = 3}}") ==
        Has{"study:3: fixes.ancestries.troll.was: must have the old values"});
}

TEST_CASE("a flag wins over a fix, and a fix of nothing known is refused") {
  const Stats troll = parse_study(trolls + "fixes.ancestries.Troll = {damage = 4, attack = 1}",
                                  {"ancestries.troll.damage=9"})
                          .rules.ancestries.at("troll")
                          .stats;
  CHECK(troll.damage == 9);
  CHECK(troll.attack == 1);
  CHECK(error_in(trolls + "fixes.ancestries.trol.damage = 4") ==
        Has{"study:3: fixes.ancestries.trol: is none of the study's ancestries; did you mean "
            "\"troll\""});
  CHECK(error_in("units.guard = {}\nfixes.units.guard.armor = 'light'") == Has{"unknown key"});
}

TEST_CASE("a fix's phrases are judged as the study's own are, and each fault is told once") {
  CHECK(error_in("\nfixes.ancestries.orc.effects = 'inflicts charge for 2 turns'") ==
        Has{"study:2: fixes.ancestries.orc.effects = \"inflicts charge for 2 turns\": charge has a "
            "built-in behaviour"});
  CHECK(parse_study("fixes.ancestries.orc.effects = 'ignores charge'").notes.front() ==
        Has{"\"ignores charge\" does nothing"});

  CHECK(error_in("qualities = 5\nancestries.charge.like = 'human'\n"
                 "fixes.ancestries.orc.effects = 'ignores charge'") == Has{"study:1: qualities"});

  const std::string repeated = error_in("ancestries.orc.effects = ['foo', 'bar', 'foo']");
  CHECK(split(repeated, "\n").size() == 2);
}

}  // namespace
}  // namespace sandtable::test

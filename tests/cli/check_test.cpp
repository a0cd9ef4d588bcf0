#include "support/program.hpp"

namespace sandtable::test {
namespace {

/// A folder with s.toml and its baseline b.toml.
struct Guarded : Scratch {
  explicit Guarded(std::string_view study = human_and_orc) {
    write("s.toml", study);
    REQUIRE(check("--update").status == 0);
  }
  [[nodiscard]] Finished check(const std::string& flags = "") const {
    return shell(*this, "sandtable check s.toml --baseline b.toml " + flags);
  }
};

TEST_CASE("check names the largest shift, its cause and the way to accept it") {
  const Guarded folder;
  const std::string baseline = folder.read("b.toml");
  CHECK(folder.check().status == 0);
  CHECK(folder.check("--tolerance 0 --system 3d6").status == 0);
  CHECK(shell(folder, "LC_ALL=C sort -c b.toml").status == 0);

  folder.write("s.toml", std::string(human_and_orc) + "[ancestries.orc]\nhealth = 17");
  const Finished failed = folder.check("--quiet");
  CHECK(failed.status == 1);
  CHECK(failed.out.starts_with(
      "The check fails on 4 findings.\nFAIL d20 \"human vs orc\" a_win "
      "27.68% -> 21.59% (-6.08; allowed 1.00; exact): human wins less often\n"));
  CHECK(failed.out == Has{"\nChanged: ancestries.orc.health 15 -> 17\nAccept: sandtable check "
                          "s.toml --baseline b.toml --update\n"});
  const Row row = folder.csv("reports/check.csv").at(0);
  CHECK(row.at("status") == "fail");
  CHECK(number(row, "delta") == Near{-0.0608, 1e-4});
  CHECK(folder.read("b.toml") == baseline);

  CHECK(folder.check("--tolerance 0.1").status == 0);
  CHECK(folder.check("--update --system d20").status == 0);
  CHECK(folder.check().status == 0);
}

TEST_CASE("a changed price, or an added or removed match-up, fails") {
  const Guarded folder;
  CHECK(folder.check("--set rules.d20.types.infantry.cost=5001").out ==
        Has{"FAIL unit \"human\" cost 5,000 -> 5,001"});
  CHECK(folder.check("--set ancestries.orc.upkeep=1").status == 1);
  CHECK(folder.check("--set units.elf.ancestry=elf").out == Has{"FAIL d20 \"elf vs human\" added"});
  CHECK(folder.check("--set systems=d20").out == Has{"FAIL 3d6 \"human vs orc\" removed"});
}

TEST_CASE("a baseline that is missing, damaged or newer exits 2 and is left as it is") {
  const Guarded folder;
  CHECK(shell(folder, "sandtable check s.toml").status == 2);
  CHECK(shell(folder, "sandtable check s.toml --baseline s.toml --update").status == 2);
  CHECK(folder.check("--junit b.toml").status == 2);
  folder.write("more.toml", "");
  CHECK(folder.check("--set include=more.toml --markdown more.toml").status == 2);
  const std::string whole = folder.read("b.toml");
  const std::map<std::string, std::string> message_for{
      {"head -n 40", "damaged"},
      {"head -c $(($(wc -c < whole) - 2))", "lines were lost"},
      {"sed /^results.3d6/d", "lines were lost"},
      {"sed 's/a_win = 0/a_win = 7/'", "b.toml:7:"},
      {"sed 's/^format = 3/format = 4/'", "is newer"},
      {R"(awk 'NR == 3 { print "<<<<<<< HEAD" } 1')", "damaged"}};
  for (const auto& [edit, message] : message_for) {
    folder.write("whole", whole);
    shell(folder, edit + " whole > b.toml");
    const std::string damaged = folder.read("b.toml");
    CHECK(folder.check().err == Has{message});
    CHECK(folder.check("--update").status == 2);
    CHECK(folder.read("b.toml") == damaged);
  }
  folder.write("whole", whole);
  CHECK(shell(folder, "sed $'s/$/\\r/' whole > b.toml && sandtable check s.toml --baseline b.toml")
            .status == 0);
}

TEST_CASE("expectations need no baseline, and --update does not excuse them") {
  const Scratch folder;
  folder.write("s.toml",
               std::string(human_and_orc) +
                   "[[expect]]\nmatchup = 'human vs orc'\nmetric = 'a_score'\nmin = 0.25");
  CHECK(shell(folder, "sandtable check s.toml").out == Has{"PASS: 2 expectations met"});
  const Finished failed =
      shell(folder, "sandtable check s.toml --update --set ancestries.orc.health=17");
  CHECK(failed.status == 1);
  CHECK(failed.out == Has{"a_score is 0.2159"});
}

TEST_CASE("names stay text in the baseline, JUnit and Markdown") {
  const Guarded folder("[units.'</script><b>x</b> *&*']\n[units.\"\\u001b[2J\\\"\\uFFFF\"]\n");
  CHECK(folder.check().status == 0);
  CHECK(folder.check("--set rules.d20.morale_dc=1 --junit ci/j.xml --markdown m.md").status == 1);
  CHECK(shell(folder, "xmllint --xpath 'string(//testcase[failure]/@name)' ci/j.xml").out ==
        Has{"vs </script><b>x</b> *&*"});
  CHECK(shell(folder, "xmllint --xpath 'count(//failure) = //testsuite/@failures' ci/j.xml").out ==
        Has{"true"});
  CHECK(folder.read("m.md") == Has{R"(&lt;/script>&lt;b>x&lt;/b> \*\&\*)"});
  CHECK(folder.read("m.md").find('\x1b') == std::string::npos);
}

TEST_CASE("stored armies, fighters, campaigns and rosters still open") {
  const Scratch folder;
  const std::string stored = shell_word(source_path("tests/formats").string());
  // Better tactics may move a battle's odds, which is a failed check and not bad input.
  CHECK(shell(folder, "sandtable check " + stored + "/armies-1.toml").status <= 1);
  REQUIRE(shell(folder, "sandtable campaign " + stored + "/armies-1.toml").status == 0);
  CHECK(folder.csv("reports/campaign.csv").size() == 2 * 6);
  REQUIRE(shell(folder, "sandtable run " + stored + "/roster-1.csv --trials 10").status == 0);
  CHECK(folder.csv("reports/units.csv").at(0).at("cost") == "37000");
}

TEST_CASE("a baseline of format 1 still opens") {
  const Scratch folder;
  const std::string stored = shell_word(source_path("tests/formats").string());
  const Finished check =
      shell(folder, "sandtable check " + stored + "/study-1.toml --baseline " + stored +
                        "/baseline-1.toml --tolerance 0 --set rules.d20.room=endless");
  CHECK(check.status == 0);
  CHECK(check.out == Has{"is checked for what it holds. An update would add"});
  CHECK(check.out == Has{"\nChanged: check.tolerance 0.01 -> 0\n"});
}

TEST_CASE("a baseline of format 3 still opens") {
  const Scratch folder;
  const std::string check =
      "sandtable check " + shell_word(source_path("tests/cases/aura-unguarded.toml").string()) +
      " --baseline " + shell_word(source_path("tests/formats/aura-3.baseline.toml").string());
  CHECK(shell(folder, check).status == 0);
  CHECK(shell(folder, check + " --tolerance 0.4 --set 'units.singers={morale=6, qualities=[]}'")
            .out == Has{"of war_song -> none"});
}

TEST_CASE("a change that no match-up measures fails, with no further key") {
  const Guarded folder(read_file(source_path("tests/cases/aura-unguarded.toml")) +
                       "[ancestries.troll]\nlike = 'ogre'\n[rules.d20.melee.halberd]\ndamage = 2\n"
                       "[units.reserve]\n[[matchups]]\na = 'singers'\nb = 'foot'");
  CHECK(folder.check().status == 0);
  CHECK(folder.check("--seed 2 --set ancestries.troll.troops=5").status == 0);
  const std::string aura = "--set 'qualities.war_song.effects=[\"allies within 2: +100 damage\"]'";
  const std::map<std::string, std::string> failure_for{
      {aura,
       R"(qualities.war_song.effects ["allies within 2: +1 damage"] -> ["allies within 2: +100 damage"], and no match-up measures that)"},
      {aura + " --tolerance 0.5 --set units.foot.morale=6",
       R"(units.singers in d20: "allies within 2: +1 damage" of war_song -> "allies within 2: +100 damage" of war_song)"},
      {"--set units.foot.qualities=flying --tolerance 0.5 --set units.foot.morale=6",
       "units.foot in d20: none -> flying"},
      {"--set ancestries.troll.health=52", "ancestries.troll.health 26 -> 52"},
      {"--set ancestries.imp.like=goblin", "ancestries.imp added"},
      {"--set units.reserve.health=99", "units.reserve.health none -> 99"},
      {"--set rules.d20.melee.halberd.damage=9", "rules.d20.melee.halberd.damage 2 -> 9"}};
  for (const auto& [flags, failure] : failure_for) {
    const Finished check = folder.check(flags);
    CHECK(check.status == 1);
    CHECK(check.out == Has{"FAIL " + failure});
  }
  CHECK(folder.check("--tolerance 0.5 --set units.foot.morale=6").status == 0);
}

TEST_CASE("a check of one system leaves the other's keys alone") {
  const Guarded folder;
  CHECK(folder.check("--system 3d6 --set ancestries.orc.morale=9").status == 0);
  CHECK(folder.check("--system d20 --set units.orc.pikes=true").status == 0);
  CHECK(folder.check("--set units.orc.pikes=true").status == 1);
}

TEST_CASE("noise in a sampled battle does not pass for a measure of the change") {
  const Guarded folder(R"(systems = 'd20'
trials = 500
check.tolerance = 0.05
qualities.song.effects = 'allies within 2: +1 damage'
units = {foot.qualities = 'song', orcs.ancestry = 'orc'}
armies = {x.units = 'foot', y.units = 'orcs'}
matchups = [{a = 'x', b = 'y'}])");
  CHECK(folder.check("--seed 2").status == 0);
  CHECK(folder.check("--seed 2 --set 'qualities.song.effects=allies within 2: +100 damage'").out ==
        Has{"FAIL qualities.song.effects "});
  CHECK(folder.check("--tolerance 0.5 --set units.orcs.morale=5").status == 0);
}

TEST_CASE("other words for the same study pass") {
  const Guarded folder("units = {foot.qualities = 'brace, fearless', orcs.ancestry = 'orc'}");
  for (const char* same : {"qualities=fearless,brace", "stance=advance", "health=15"})
    CHECK(folder.check(std::string("--set units.foot.") + same).status == 0);
  const Finished dearer = folder.check("--set qualities.brace.cost=100");
  CHECK(dearer.out == Has{"FAIL unit \"foot\" cost 5,000 -> 5,100\nChanged"});
}

TEST_CASE("a study for 3d6 alone guards the effects that count there") {
  const Guarded folder("systems = '3d6'\nqualities.drill.effects = '+1 roll'\n" +
                       std::string(human_and_orc));
  CHECK(folder.check("--set 'qualities.drill.effects=+9 roll'").status == 1);
}

}  // namespace
}  // namespace sandtable::test

#include <fmt/format.h>

#include "support/program.hpp"

namespace sandtable::test {
namespace {

TEST_CASE("each analysis writes its own files, with the same bytes on any thread count") {
  const Scratch folder;
  folder.write("s.toml",
               std::string(human_and_orc) +
                   "[balance]\nkits = ['shield light']\npeers = ['orc']\nmax_changes = "
                   "1\nprice_battles = 300\n"
                   "[loadouts]\nbudget = 9000\nopponents = ['orc']\n[audit]\nbuilds = 400");
  const std::map<std::string, std::string> header_of{
      {"balance --ancestry ogre",
       "ancestry,scenario,tier,score,worth,worth_low,worth_high,suggested_tier,suggested_upkeep,"
       "verdict"},
      {"prices --battles 200", "system,unit,cost,price,price_low,price_high"},
      {"loadouts --from human", "system,build,ancestry"},
      {"audit --trials 50", "system,term,book_weight,fitted_weight,low,high"},
      {"sweep --method sample --vary ancestries.orc.attack=-1,3",
       "ancestries.orc.attack,system,matchup,a,b,method,trials,a_win"}};
  for (const auto& [command, header] : header_of) {
    const std::string name = command.substr(0, command.find(' '));
    const std::string run = "sandtable " + command + " s.toml";
    REQUIRE(
        shell(folder, fmt::format("{0} --threads 1 --out one && {0} --threads 3 --out three", run))
            .status == 0);
    CHECK(read_folder(folder / "one") == read_folder(folder / "three"));
    CHECK(folder.read("one/" + name + ".csv").starts_with(header));
  }
  CHECK(folder.csv("one/sweep.csv").at(0).at("ancestries.orc.attack") == "-1");
}

TEST_CASE("prices replace their own file even while it is included, and no other") {
  const Scratch folder;
  const std::string study =
      "prices.battles = 200\nsystems = '3d6'\nunits = {a = {}, b = {ancestry = 'ogre'}, c = "
      "{veterancy = 2}}";
  folder.write("s.toml", study);
  REQUIRE(shell(folder, "sandtable prices s.toml --write p.toml").status == 0);
  const std::string first = folder.read("p.toml");
  folder.write("s.toml", "include = 'p.toml'\n" + study);
  CHECK(shell(folder, "sandtable prices s.toml --write p.toml --units a,b --pin a=7").status == 0);
  CHECK(folder.read("p.toml") == Has{"a = { cost = 7, was = { cost = 5000 } }"});
  CHECK(folder.read("p.toml") == Has{first.substr(first.find("\nc = "))});
  folder.write("p.toml", first + "# mine\n");
  CHECK(shell(folder, "sandtable prices s.toml --write p.toml").status == 2);
  CHECK(shell(folder, "sandtable prices s.toml --write s.toml").status == 2);
  folder.write("folk.csv",
               "ancestry,attack,damage,defense,health,morale,movement\nimp,1,2,12,9,3,4\nelk,2,4,"
               "11,20,4,6\n");
  CHECK(shell(folder, "sandtable prices folk.csv --write q.toml").err ==
        Has{"has none of its own"});
}

TEST_CASE(
    "a written fix makes every named ancestry fair, in both systems and wherever it is included") {
  const Scratch folder;
  // One is a peer, one is like another, and one is beyond any fix at its tier.
  const std::string study = R"(
balance = {kits = ['two_handed light'], peers = ['human', 'orc'], veterancies = ['recruit'], max_changes = 2, price_battles = 600}
ancestries.orc.damage = 6
ancestries.brute = {like = 'orc', health = 17}
ancestries.titan = {like = 'ogre', health = 50, tier = 0}
)";
  folder.write("s.toml", study);
  folder.write("fixed.toml", "include = ['fixes.toml']" + study);
  const std::string balance =
      "sandtable balance --ancestry brute,orc --ancestry titan --trials 3000 ";
  const Finished first = shell(folder, balance + "s.toml --write fixes.toml");
  CHECK(first.out == Has{"With these fixes, 3 of 3 are fair."});
  CHECK(first.out == Has{"makes titan fair at tier 0. It is fair at tier"});
  const Finished again = shell(folder, balance + "fixed.toml --seed 2");
  CHECK(again.out.starts_with("3 of 3 ancestries are fair"));
  CHECK(again.out == Has{"In 3d6, 3 of 3 ancestries are fair"});
  CHECK(shell(folder, balance + "fixed.toml --write fixes.toml").status == 2);
  CHECK(shell(folder, balance + "s.toml --write fixed.toml").status == 2);
  CHECK(shell(folder, "sandtable balance --write other.toml").err == Has{"needs --ancestry"});
}

TEST_CASE(
    "an encounter's file lists armies that a study can take, and a target out of reach is said to "
    "be") {
  const Scratch folder;
  std::filesystem::copy(source_path("tests/cases/tonight.toml"), folder / "s.toml");
  const std::string encounter =
      "sandtable encounter s.toml --against party --trials 100 --set search.battles=2000 ";
  const Finished run =
      shell(folder, encounter + "--score 20% --cap '3 x orcs' --cap '2 x ogres' --exclude goblins");
  CHECK(run.out == Has{"A score of 20% for party is out of reach"});
  CHECK(folder.read("reports/encounters.csv")
            .starts_with("rank,units,cost,score,score_low,score_high"));
  CHECK(folder.csv("reports/encounters.csv").at(0).at("units") == "3 x orcs, 2 x ogres");
  CHECK(folder.csv("reports/encounters.csv").at(0).at("cost") == "38500");
  CHECK(shell(folder, encounter + "--budget 1e9 --set armies.horde.doctrine=raid --units goblins")
            .err == Has{"none of \"horde\"'s doctrine"});
  REQUIRE(
      shell(folder, encounter + "--score 0.5 --cap '1 x orcs' --cap '9 x orcs' --units orcs").out ==
      Has{"against 1 x orcs."});
  CHECK(folder.csv("reports/encounter_losses.csv").size() == 6);
  CHECK(shell(folder,
              "sandtable loadouts s.toml --budget 12000 --against party --trials 20 --set "
              "search.battles=2000")
            .out == Has{"on the map of \"ford\""});
}

TEST_CASE("a sweep's table keeps the rows that its sentences name, and says what it leaves out") {
  const Scratch folder;
  folder.write("s.toml", std::string(human_and_orc) + "[units.elf]\nancestry = 'elf'");
  const std::string out =
      shell(folder, "sandtable sweep s.toml --vary ancestries.orc.health=1..40").out;
  CHECK(out == Has{"The largest shift is at ancestries.orc.health=1:"});
  CHECK(out == Has{"between ancestries.orc.health=12 and 13"});
  for (const char* row : {" 1  ", " 12  ", " 13  ", " 40  "})
    CHECK(out == Has{std::string("   ") + row});
  CHECK(out == Has{"of the 40 variants. sweep.csv has them all.\nThese are the match-ups that move "
                   "most. sweep.csv has all 6."});
}

TEST_CASE("a run's table has intervals only when they are wide") {
  const Scratch folder;
  folder.write("s.toml", std::string(human_and_orc));
  CHECK(shell(folder, "sandtable run s.toml --trials 2000").out == Has{"95% interval"});
  CHECK(shell(folder, "sandtable run s.toml").out.find("interval") == std::string::npos);
}

TEST_CASE("a study for 3d6 alone is told nothing of d20") {
  const Scratch folder;
  folder.write("s.toml",
               "systems = ['3d6']\nbalance = {kits = ['shield light'], max_changes = 0}\n" +
                   std::string(human_and_orc) + "qualities = ['frenzy']\nstrength_left = '50%'");
  for (const char* command : {"units s.toml", "duel human orc --study s.toml", "run s.toml",
                              "balance s.toml --ancestry ogre --quality frenzy"}) {
    const std::string out = shell(folder, fmt::format("sandtable {} --trials 20", command)).out;
    INFO(out);
    CHECK((out == Has{"trength"} || out == Has{" US "}));
    for (const char* word : {"d20", "attack", "defense", "morale", "health", "distance"})
      CHECK(out.find(word) == std::string::npos);
  }
}

TEST_CASE("a fix that cannot be found is reported as that") {
  const Finished run =
      shell(Scratch(),
            "sandtable balance --ancestry ogre --tier -1 --trials 20 --set balance.max_changes=1");
  CHECK(run.status == 0);
  CHECK(run.out == Has{"No change within max_changes = 1 step makes it fair at tier -1"});
}

TEST_CASE("a search for fixes keeps to its budget, and says where it stopped") {
  const auto search = [](int fixes) {
    return shell(Scratch(), fmt::format("sandtable balance --ancestry ogre --tier -1 --trials 20 "
                                        "--set balance.max_changes=6 --set search.fixes={}",
                                        fixes))
        .out;
  };
  // Six stats can each go up or down by one point.
  CHECK(search(11) == Has{"stopped after 11 changes, among those of 1 step."});
  CHECK(search(12) == Has{"stopped after 12 changes, among those of 2 steps."});
}

TEST_CASE("a ledger longer than a page is written whole, and the page knows its length") {
  const Scratch folder;
  folder.write(
      "s.toml",
      "units.guard = {}\ncampaign = {cycles = 400, treasury = 1e9, force = '100 x guard'}");
  REQUIRE(shell(folder, "sandtable campaign s.toml").status == 0);
  CHECK(shell(folder, "grep -c upkeep reports/ledger.csv").out == "40000\n");
  CHECK(shell(folder, "tail -n 1 reports/ledger.csv").out == Has{"campaign,400,guard 100,upkeep,"});
  if (std::filesystem::exists(folder / "reports/report.html"))
    CHECK(folder.read("reports/report.html").find(R"("total":40000)") != std::string::npos);
}

}  // namespace
}  // namespace sandtable::test

#include <doctest/doctest.h>

#include "support/program.hpp"

namespace sandtable::test {
namespace {

constexpr std::string_view elves_and_orcs = R"(systems = "d20"
trials = 1000
units.elves = {ancestry = "elf", type = "ranged", ranged = "longbow"}
units.orcs = {ancestry = "orc"}
)";

const std::string two_armies =
    std::string(elves_and_orcs) + R"(armies = {wood.units = "2 x elves", hill.units = "2 x orcs"}
matchups = [{a = "wood", b = "hill"}]
)";

}  // namespace

TEST_CASE("best play is told in sentences and tables, and replayed") {
  const Scratch folder;
  folder.write("s.toml", elves_and_orcs);
  CHECK(shell(folder, "sandtable run s.toml --play best").out ==
        Has{"with this plan: step back after each shot (skirmish)."});
  CHECK(folder.csv("reports/plans.csv").at(0) == Row{{"system", "d20"},
                                                     {"matchup", "elves vs orcs"},
                                                     {"side", "a"},
                                                     {"unit", "elves"},
                                                     {"stance", "skirmish"},
                                                     {"doctrine", ""}});
  CHECK(number(folder.csv("reports/win_rates.csv").at(0), "a_guarantee") > 0);
  CHECK(shell(folder, "sandtable replay s.toml --play best").out == Has{"stance skirmish"});

  CHECK(shell(folder, "sandtable run s.toml --quiet; ls reports/plans.csv").status != 0);
  CHECK(folder.csv("reports/win_rates.csv").at(0).at("b_guarantee").empty());
}

TEST_CASE("--play wins over a match-up, and reaches every analysis") {
  const Scratch folder;
  folder.write("s.toml", std::string(elves_and_orcs) +
                             R"(matchups = [{a = "elves", b = "orcs", play = "best"}]
    balance = {peers = "orc", kits = ["longbow"], veterancies = "recruit", max_changes = 0, price_battles = 0}
    loadouts = {budget = 12_000, opponents = "orcs"}
    audit.builds = 400)");
  for (const std::string command : {"run", "check --update", "sweep --vary rules.d20.distance=5,10",
                                    "balance --ancestry elf", "loadouts --duels", "audit"}) {
    CAPTURE(command);
    const std::string start = "sandtable " + command + " s.toml --play ";
    CHECK(shell(folder, start + "best").out == Has{" pairs of stances "});
    CHECK(shell(folder, start + "as_written").out.find("Best play") == std::string::npos);
  }
}

TEST_CASE("sweep and check treat play as any other key") {
  const Scratch folder;
  folder.write("s.toml", elves_and_orcs);
  CHECK(shell(folder, "sandtable sweep s.toml --vary play=best,as_written").status == 0);
  CHECK(shell(folder, "sandtable check s.toml --update --quiet; sandtable check s.toml --play best")
            .out == Has{"Changed: play unset -> \"best\"\n"});
}

TEST_CASE("a position that is saved runs alone, and so do the survivors") {
  const Scratch folder;
  folder.write("s.toml", two_armies);
  const Finished stopped = shell(
      folder, "sandtable replay s.toml --play best --stop-after 1 --save p.toml && rm s.toml");
  CHECK(stopped.out == Has{"Stopped after round 1"});
  CHECK(stopped.out.find("Round 2") == std::string::npos);
  CHECK(folder.read("p.toml") == Has{R"(stance = "skirmish")"});
  CHECK(shell(folder, "sandtable run p.toml").status == 0);
  CHECK(shell(folder, "sandtable replay p.toml --save end.toml").out ==
        Has{"goes on from round 2"});
  CHECK(folder.read("end.toml") == Has{"health_left"});
  CHECK(shell(folder, "sandtable units end.toml").out == Has{"surviving "});
  CHECK(shell(folder, "sandtable replay p.toml --trial 1 --save end.toml").status == 0);
  CHECK(shell(folder, "echo '# mine' >>end.toml; sandtable replay p.toml --save end.toml").status ==
        2);

  folder.write("mine.toml", "seed = 2");
  CHECK(shell(folder, "sandtable replay p.toml --save mine.toml").status == 2);
  CHECK(shell(folder, "sandtable replay p.toml --save p.toml").status == 2);
  CHECK(folder.read("mine.toml") == "seed = 2");
}

}  // namespace sandtable::test

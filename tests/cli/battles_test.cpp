#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include "support/program.hpp"
#include "support/support.hpp"

namespace sandtable::test {
namespace {

std::string example(const char* name) {
  return shell_word(source_path("configs").string()) + '/' + name + ".toml";
}

}  // namespace

TEST_CASE("a battle's reports add up, and its replays give its tallies") {
  const Scratch folder;
  const std::string study = example("battle") + " --trials 6 --system d20 --play as_written";
  REQUIRE(shell(folder, "sandtable run " + study).status == 0);
  const Row rates = folder.csv("reports/win_rates.csv").front();
  double units_lost = 0;
  for (const Row& row : folder.csv("reports/battle_units.csv")) {
    if (row.at("matchup") == "crown vs horde" && row.at("side") == "a")
      units_lost += number(row, "mean_lost");
  }
  CHECK(units_lost == Near{number(rates, "a_mean_lost"), 1e-6});
  double replayed = 0;
  for (int trial = 0; trial < 6; ++trial) {
    replayed +=
        nlohmann::json::parse(shell(folder, "sandtable replay " + study +
                                                " --matchup 'crown vs horde' --json --trial " +
                                                std::to_string(trial))
                                  .out)["a_lost"]
            .get<double>();
  }
  CHECK(replayed / 6 == Near{units_lost, 1e-6});
}

TEST_CASE("a battle cannot be solved, and auto samples it") {
  const Scratch folder;
  const Finished exact = shell(folder, "sandtable run " + example("siege") + " --method exact");
  CHECK(exact.status == 2);
  CHECK(exact.err == Has{"is a battle, which cannot be solved"});
  REQUIRE(shell(folder, "sandtable run " + example("siege") +
                            " --method auto --trials 50 --play as_written")
              .status == 0);
  CHECK(folder.csv("reports/win_rates.csv").front().at("trials") == "50");
}

TEST_CASE("check and sweep take battles and personal combat") {
  const Scratch folder;
  const std::string siege =
      example("siege") + " --trials 150 --play as_written --baseline siege.toml";
  REQUIRE(shell(folder, "sandtable check " + siege + " --update").status == 0);
  CHECK(shell(folder, "sandtable check " + siege + " --seed 2").status == 0);
  CHECK(shell(folder, "sandtable check " + siege + " --set units.guard.veterancy=elite").status ==
        1);
  const std::string fight = example("personal") + " --baseline fight.toml";
  REQUIRE(shell(folder, "sandtable check " + fight + " --update").status == 0);
  CHECK(shell(folder, "sandtable check " + fight + " --set fighters.brute.av=3").out ==
        Has{"fighters.brute.av"});

  REQUIRE(shell(folder,
                "sandtable sweep " + example("battle") +
                    " --trials 200 --play as_written --vary armies.crown.doctrine=combined,nearest")
              .status == 0);
  CHECK(folder.csv("reports/sweep.csv").size() == 2 * 2 * 3);
  REQUIRE(shell(folder,
                "sandtable sweep " + example("personal") + " --vary fighters.brute.damage=d4,3d8")
              .status == 0);
  const std::vector<Row> rows = folder.csv("reports/sweep.csv");
  CHECK(number(rows.at(0), "a_win") < number(rows.at(1), "a_win"));
}

TEST_CASE("a campaign writes the same bytes on any threads") {
  const Scratch folder;
  REQUIRE(shell(folder, "for n in 1 3; do sandtable campaign " + example("campaign") +
                            " --trials 300 --threads $n --out $n || exit; done")
              .status == 0);
  CHECK(read_folder(folder / "1") == read_folder(folder / "3"));
  CHECK(folder.csv("1/campaign.csv").size() == 2 * 12);
  CHECK(shell(folder, "sandtable campaign " + example("battle")).err == Has{"no [campaign]"});
}

}  // namespace sandtable::test

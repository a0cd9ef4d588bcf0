#include <nlohmann/json.hpp>

#include "support/program.hpp"

namespace sandtable::test {
namespace {

TEST_CASE("replaying every trial of a run gives that run's tallies") {
  const Scratch folder;
  folder.write("s.toml",
               "trials = 25\nunits = {a = {type = 'cavalry', qualities = 'charge'}, b = {ancestry "
               "= 'orc', level = 5}}");
  const Finished run =
      shell(folder,
            "sandtable run s.toml --quiet; for system in d20 3d6; do for trial in {0..24}; do"
            "  sandtable replay s.toml --system $system --trial $trial --json | tr -d '\\n'; echo; "
            "done; done");
  std::map<std::string, double> replayed;
  for (const std::string& line : split(run.out, "\n")) {
    const auto trial = nlohmann::json::parse(line);
    const std::string system = trial["system"];
    ++replayed[system + trial["rounds"].dump()];
    ++replayed[system + "a" + trial["a_lost"].dump()];
    ++replayed[system + "b" + trial["b_lost"].dump()];
    CHECK(trial["events"].back()["round"] == trial["rounds"]);
  }
  std::map<std::string, double> tallied;
  for (const Row& row : folder.csv("reports/rounds.csv"))
    tallied[row.at("system") + row.at("rounds")] = number(row, "count");
  for (const Row& row : folder.csv("reports/casualties.csv"))
    tallied[row.at("system") + row.at("side") + row.at("lost")] = number(row, "count");
  CHECK(replayed == tallied);
}

TEST_CASE("replay finds an outcome, or says that there is none") {
  const Scratch folder;
  folder.write("s.toml", human_and_orc);
  CHECK(nlohmann::json::parse(
            shell(folder, "sandtable replay s.toml --find human --json").out)["outcome"] ==
        "a_win");
  CHECK(shell(folder, "sandtable replay s.toml --find mutual").err == Has{"no trial from 0 on"});
  CHECK(shell(folder, "sandtable replay s.toml --matchup orc").err ==
        Has{"did you mean \"human vs orc\""});
  CHECK(shell(folder, "sandtable replay s.toml --trial -1").status == 2);
}

TEST_CASE("exact reports have no trials, counts or width, and auto says what it sampled") {
  const Scratch folder;
  folder.write("s.toml", human_and_orc);
  REQUIRE(shell(folder, "sandtable run s.toml --method exact").status == 0);
  const Row row = folder.csv("reports/win_rates.csv").at(0);
  CHECK(row.at("method") == "exact");
  CHECK(row.at("trials").empty());
  CHECK(row.at("a_win_low") == row.at("a_win"));
  CHECK(folder.csv("reports/rounds.csv").at(0).at("count").empty());

  const std::string huge =
      "sandtable run s.toml --trials 9 --set 'units={human={troops=1e6}, orc={troops=1e6}}' "
      "--method ";
  CHECK(shell(folder, huge + "exact").err == Has{"\"human vs orc\" in 3d6 has 400,040,001 states"});
  CHECK(shell(folder, huge + "auto").out == Has{"1 match-up was sampled"});
}

}  // namespace
}  // namespace sandtable::test

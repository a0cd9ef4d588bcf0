#include <fmt/format.h>

#include "platform/manifest.hpp"
#include "report/writers/page.hpp"
#include "support/program.hpp"

namespace sandtable::test {
namespace {

constexpr std::string_view small_roster = "name,ancestry\nguard,human\nhorde,orc\n";

TEST_CASE("an input is neither overwritten nor removed") {
  const Scratch folder;
  folder.write("units.csv", small_roster);
  folder.write("s.toml", "include = 'units.csv'");
  const auto before = read_folder(folder / "");
  for (const char* command :
       {"run units.csv --out .", "run s.toml --out ./", "run \"$PWD/units.csv\" --out .",
        "duel guard horde --study s.toml --out ."}) {
    const Finished refused = shell(folder, fmt::format("sandtable {}", command));
    CHECK(refused.status == 2);
    CHECK(refused.err == Has{"units.csv: this is an input"});
    CHECK(read_folder(folder / "") == before);
  }
  CHECK(shell(folder, "sandtable run units.csv --out . --reports win_rates").status == 0);
  CHECK(folder.read("units.csv") == small_roster);
  CHECK(folder.csv("win_rates.csv").size() == 2);
}

TEST_CASE("a refusal comes before the work") {
  const Scratch folder;
  folder.write("units.csv", small_roster);
  CHECK(shell(folder, "ulimit -t 60; sandtable run units.csv --out . --trials 1e12").status == 2);
}

TEST_CASE("a file of a report's name is left alone unless we wrote it") {
  const Scratch folder;
  folder.write("s.toml", human_and_orc);
  REQUIRE(shell(folder, "sandtable run s.toml").status == 0);
  for (const char* idle : {"aims.csv", "battle_units.csv", "armies.csv", "replay.html"})
    folder.write(fmt::format("reports/{}", idle), "mine");
  CHECK(shell(folder,
              "sandtable run s.toml && sandtable replay s.toml && sandtable loadouts --budget "
              "8000 --trials 10 --duels")
            .status == 0);
  for (const char* idle : {"aims.csv", "battle_units.csv", "armies.csv", "replay.html"})
    CHECK(folder.read(fmt::format("reports/{}", idle)) == "mine");

  const std::string annotated = "system,matchup,rounds,count,probability,my note\r\n";
  for (const auto& [name, text] : std::map<std::string, std::string>{
           {"units.csv", "unit,ancestry,type,veterancy\r\n"},
           {"rounds.csv", annotated},
           {"fates.csv", ""},
           {"run.json", "{\n  \"version\": 2\n}"},
           {"report.html", "<!DOCTYPE html><title>sandtable</title>"}}) {
    if (name == "report.html" && !has_pages()) continue;
    folder.write("reports/" + name, text);
    const auto before = read_folder(folder / "reports");
    const Finished refused = shell(folder, "sandtable run s.toml --seed 2");
    CHECK(refused.status == 2);
    CHECK(refused.err == Has{name + ": this report has been edited"});
    CHECK((read_folder(folder / "reports") == before));
    std::filesystem::remove(folder / "reports" / name);
  }
}

TEST_CASE("an edited report is kept, whether the next run would replace it or remove it") {
  const Scratch folder;
  folder.write("s.toml", human_and_orc);
  REQUIRE(shell(folder, "sandtable run s.toml --trials 9").status == 0);
  const std::string edited = folder.read("reports/fates.csv") + "my note\r\n";
  folder.write("reports/fates.csv", edited);
  CHECK(shell(folder, "sandtable run s.toml").err == Has{"fates.csv: this report has been edited"});
  CHECK(shell(folder, "sandtable run s.toml --reports win_rates").err ==
        Has{"fates.csv has been edited, so it stays"});
  CHECK(folder.read("reports/fates.csv") == edited);
  CHECK(!std::filesystem::exists(folder / "reports/rounds.csv"));
}

TEST_CASE("a stored manifest vouches for its reports, with any line ends, and for no others") {
  const Scratch folder;
  folder.write("s.toml", human_and_orc);
  std::filesystem::copy(source_path("tests/formats/reports-2"), folder / "reports");
  REQUIRE(
      shell(folder,
            "sed -i 's/\\r//' reports/fates.csv; sed -i '1a =======' reports/.sandtable-reports")
          .status == 0);
  std::filesystem::copy(source_path("tests/formats/reports-1/units.csv"), folder / "reports");
  CHECK(shell(folder, "sandtable run s.toml").err ==
        Has{"units.csv: sandtable did not write this"});
  std::filesystem::remove(folder / "reports/units.csv");
  CHECK(shell(folder, "sandtable run s.toml").status == 0);
  folder.write("reports/.sandtable-reports", "mine");
  CHECK(shell(folder, "sandtable run s.toml").err == Has{".sandtable-reports:1: this is no list"});
  CHECK(folder.read("reports/.sandtable-reports") == "mine");
}

TEST_CASE("--junit and --markdown replace only their own earlier output, or an empty file") {
  const Scratch folder;
  folder.write("s.toml", human_and_orc);
  folder.write("README.md", "## Balance check: how we do it\n");
  folder.write("empty.md", "");
  const std::string check = "sandtable check s.toml --update ";
  for (const char* flag : {"--junit README.md", "--markdown README.md"})
    CHECK(shell(folder, check + flag).err == Has{"sandtable did not write this"});
  CHECK(folder.read("README.md") == "## Balance check: how we do it\n");
  for (int i = 0; i < 2; ++i)
    CHECK(shell(folder, check + "--junit j.xml --markdown empty.md").status == 0);
}

TEST_CASE("a folder that the first release wrote is reused, and its stale reports go") {
  const Scratch folder;
  folder.write("s.toml", human_and_orc);
  std::filesystem::copy(source_path("tests/formats/reports-1"), folder / "reports");
  REQUIRE(shell(folder, "sandtable run s.toml && sandtable sweep s.toml --rulings").status == 0);
  CHECK(folder.csv("reports/win_rates.csv").at(0).at("a") == "human");
  CHECK(!std::filesystem::exists(folder / "reports/aims.csv"));
  CHECK(!std::filesystem::exists(folder / "reports/battle_units.csv"));
}

TEST_CASE("the manifest lists the reports of every command") {
  const Scratch folder;
  std::filesystem::copy(source_path("tests/formats/armies-1.toml"), folder / "s.toml");
  for (const char* command :
       {"run s.toml", "check s.toml --update", "sweep s.toml --vary rules.d20.morale_dc=15",
        "campaign s.toml", "balance --ancestry orc --set balance.max_changes=0",
        "loadouts --budget 12000 --set search.battles=2000", "prices s.toml --battles 200",
        "audit --set audit.builds=400"}) {
    const Finished run = shell(folder, fmt::format("sandtable {} --trials 9", command));
    CHECK_MESSAGE(run.status == 0, run.err);
  }
  const Manifest manifest(folder / "reports");
  std::vector<std::string> unlisted;
  for (const auto& [name, text] : read_folder(folder / "reports")) {
    if (!manifest.vouches_for(name)) unlisted.push_back(name);
  }
  CHECK(unlisted == std::vector<std::string>{".sandtable-reports"});
}

TEST_CASE("a replay with no page of its own removes that of an earlier battle") {
  const Scratch folder;
  folder.write("s.toml", std::string(human_and_orc) +
                             "[armies]\nx.units = 'human'\ny.units = 'orc'\n"
                             "[[matchups]]\na = 'x'\nb = 'y'\n");
  CHECK(shell(folder, "sandtable replay s.toml --system 3d6").status == 0);
  CHECK(!std::filesystem::exists(folder / "reports"));
  folder.write("reports/replay.html",
               read_file(source_path("tests/formats/reports-1/report.html")));
  CHECK(shell(folder, "sandtable replay s.toml --system 3d6").status == 0);
  CHECK(read_folder(folder / "reports").empty());
}

TEST_CASE("--bom puts a byte-order mark before each CSV report, which is still known as ours") {
  const Scratch folder;
  folder.write("s.toml", human_and_orc);
  const std::string run = "sandtable run s.toml --trials 9";
  REQUIRE(shell(folder, run + " --out plain && " + run + " --bom").status == 0);
  for (const auto& [name, text] : read_folder(folder / "plain")) {
    if (name.ends_with(".csv")) CHECK(folder.read("reports/" + name) == "\xEF\xBB\xBF" + text);
  }
  CHECK(folder.read("reports/run.json").starts_with('{'));
  CHECK(shell(folder, run + " && cmp {plain,reports}/win_rates.csv").status == 0);
}

TEST_CASE("a file that a flag names is replaced only by another of its kind") {
  const Scratch folder;
  folder.write("s.toml", std::string(human_and_orc) +
                             "[[expect]]\nmatchup = 'human vs orc'\nmetric = 'a_win'\nmin = 0");
  const std::array writers{
      "sandtable replay s.toml --save out",
      "sandtable balance --ancestry elf --system 3d6 --trials 1 --set balance.kits=infantry --set "
      "balance.peers=human --set balance.veterancies=recruit --write out",
      "sandtable check s.toml --junit out", "sandtable check s.toml --markdown out"};
  for (const char* first : writers) {
    std::filesystem::remove(folder / "out");
    REQUIRE(shell(folder, first).status == 0);
    const std::string written = folder.read("out");
    for (const char* second : writers) {
      const Finished again = shell(folder, second);
      CHECK(again.status == (second == first ? 0 : 2));
      if (second != first) CHECK(again.err == Has{"out: this holds "});
      CHECK(folder.read("out") == written);
    }
  }
}

}  // namespace
}  // namespace sandtable::test

#include <doctest/doctest.h>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "support/program.hpp"

// tests/python/test_package.py holds every command's JSON to its CSV files.
namespace sandtable::test {
namespace {

nlohmann::json json_from(const Scratch& folder, const std::string& words, int status) {
  const Finished run = shell(folder, "sandtable " + words + " --json");
  CHECK(run.status == status);
  return nlohmann::json::parse(run.out);
}

TEST_CASE("--json prints one object, whose values have types") {
  const Scratch folder;
  folder.write("s.toml", human_and_orc);
  const auto answer = json_from(folder, "run s.toml --method exact --trials 5", 0);
  CHECK(answer["format"] == 1);
  CHECK(answer["summary"].get<std::string>() == Has{"orc"});
  CHECK(answer["notes"].at(0).get<std::string>() == Has{"no effect with --method exact"});
  const auto row = answer["tables"]["win_rates"].at(0);
  CHECK(row["a_win"].get<double>() == Near{0.27677, 1e-5});
  CHECK(row.at("trials").is_null());
  CHECK(folder.csv("reports/win_rates.csv").size() == 2);
}

TEST_CASE("--json keeps names as text, where a CSV file has to disarm them") {
  const Scratch folder;
  folder.write("s.toml", R"(units = {"=1+\"é\"" = {}, "007" = {}})");
  const auto units = json_from(folder, "units s.toml", 0)["tables"]["units"];
  CHECK(units.at(0)["unit"] == "=1+\"é\"");
  CHECK(units.at(1)["unit"] == "007");
}

TEST_CASE("--json gives the verdict of check, with its exit status") {
  const Scratch folder;
  folder.write("s.toml", human_and_orc);
  CHECK(json_from(folder, "check s.toml --update", 0)["passed"] == true);
  CHECK(json_from(folder, "check s.toml --set ancestries.orc.health=30", 1)["passed"] == false);
}

TEST_CASE("errors come as JSON, with file, line and key") {
  const Scratch folder;
  folder.write("s.toml", "[units.guard]\narmor = 'hevy'\n[units.horde]\nancestry = 'ork'\n");
  folder.write("r.csv", "name,armor\nguard,light\nhorde,hevy\n");
  const auto places = [&](const std::string& words, int status = 2) {
    std::string text;
    const auto answer = json_from(folder, words, status);
    for (const auto& error : answer.at("errors")) {
      CHECK(!error["message"].get<std::string>().empty());
      text +=
          fmt::format("{} {} {};", error["file"].dump(), error["line"].dump(), error["key"].dump());
    }
    return text;
  };
  CHECK(places("run s.toml") ==
        R"("s.toml" 2 "units.guard.armor";"s.toml" 4 "units.horde.ancestry";)");
  CHECK(places("run r.csv") == R"("r.csv" 3 "units.horde.armor";)");
  CHECK(places("duel human orc --trials 0") == R"("--trials" null "trials";)");
  CHECK(places("run --nonsense") == "null null null;");
  CHECK(places("duel human orc --out s.toml/below", 3) == "null null null;");
}

}  // namespace
}  // namespace sandtable::test

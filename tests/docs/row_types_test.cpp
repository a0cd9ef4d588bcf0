#include <cstdlib>
#include <fstream>
#include <map>
#include <set>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "commands/hooks.hpp"
#include "report/model/brief.hpp"
#include "report/writers/page.hpp"
#include "sandtable/commands/ask.hpp"
#include "support/files.hpp"
#include "support/support.hpp"

namespace sandtable::test {
namespace {

/// One of each kind, as the app asks for them.
const std::vector<Answer>& sample_answers() {
  static const std::vector<Answer> answers = [] {
    const std::string s = "study.toml";
    MemoryFiles files{{s, read_file(source_path("tests/docs/row_types.toml"))}};
    const std::vector<Request> requests{
        {"run",
         {s},
         {{"system", "d20,3d6,personal"}, {"set", "rules.personal.hit_locations=true"}}},
        {"run", {s}, {{"matchup", "field"}, {"trials", "500"}}},
        {"duel", {"guard", "horde"}, {{"study", s}, {"play", "best"}}},
        {"run", {s}, {{"matchup", "even"}, {"play", "best"}, {"set", "search.battles=2000"}}},
        {"run",
         {s},
         {{"system", "personal"},
          {"method", "exact"},
          {"set", "rules.personal.hit_locations=true"}}},
        {"replay", {s}, {{"matchup", "guard vs horde"}}},
        {"replay", {s}, {{"matchup", "field"}}},
        {"replay", {s}, {{"matchup", "siege"}}},
        {"game", {s}, {{"matchup", "field"}, {"system", "3d6"}, {"engine", "both"}, {"odds", "0"}}},
        {"game", {s}, {{"matchup", "field"}, {"system", "3d6"}, {"unit", "a1"}}},
        {"game", {s}, {{"matchup", "field"}, {"engine", "both"}}},
        {"game",
         {s},
         {{"matchup", "siege"},
          {"set", "matchups.siege.first=a"},
          {"unit", "a1"},
          {"save", "game.toml"}}},
        {"game", {s}, {{"matchup", "field"}, {"system", "3d6"}, {"do", "set a3 engaged b1"}}},
        {"advise", {"game.toml"}},
        {"advise", {s}, {{"matchup", "field"}, {"system", "3d6"}}},
        {"game",
         {s},
         {{"matchup", "field"},
          {"set", "units.archers.qualities=poison,charge"},
          {"set", "matchups.field.distance=3"},
          {"engine", "both"},
          {"roll", ""},
          {"save", "won.toml"}}},
        {"game",
         {s},
         {{"matchup", "even"},
          {"do", "a1 stay"},
          {"engine", "both"},
          {"roll", ""},
          {"save", "even.toml"}}},
        {"game", {"even.toml"}, {{"upto", "1"}, {"unit", "a1"}}},
        {"review", {"even.toml"}},
        {"cards", {s}, {{"system", "d20"}}},
        {"cards", {s}, {{"system", "3d6"}, {"army", "camp"}}},
        {"check", {s}, {{"update", ""}}},
        {"check", {s}, {{"set", "units.horde.armor=heavy"}, {"set", "units.idlers.pikes=true"}}},
        {"balance",
         {s},
         {{"ancestry", "brute"}, {"quality", "brace"}, {"method", "exact"}, {"trials", "9"}}},
        {"balance",
         {s},
         {{"ancestry", "god,worm,ogre,elf"},
          {"quality", "doom,curse,brace"},
          {"trials", "9"},
          {"set", "balance={max_changes=0, price_battles=0}"}}},
        {"prices",
         {s},
         {{"battles", "200"},
          {"units", "guard,horde,idlers,gods,archers"},
          {"set", "rules.d20.damage.least_critical=0"},
          {"set", "units.idlers.damage=0"}}},
        {"loadouts", {s}, {{"budget", "12000"}, {"trials", "9"}}},
        {"loadouts",
         {s},
         {{"budget", "1000"},

          {"trials", "9"},
          {"system", "d20"},
          {"set", "loadouts.veterancy=conscript"}}},
        {"loadouts",  // The budget buys only one army, which so has no score.
         {s},
         {{"budget", "1000"},

          {"trials", "9"},
          {"system", "d20"},
          {"set", "loadouts.veterancy=conscript"},
          {"set", "rules.d20.ranged.thrown.cost=1"}}},
        {"encounter",
         {s},
         {{"against", "town"}, {"matchup", "field"}, {"budget", "12000"}, {"trials", "9"}}},
        {"encounter",
         {s},
         {{"against", "town"}, {"matchup", "field"}, {"score", "0.5"}, {"trials", "9"}}},
        {"audit", {s}, {{"trials", "9"}}},
        {"sweep",
         {s},
         {{"vary", "units.horde.armor=light,heavy"}, {"vary", "units.guard.health=5,30,90"}}},
        {"sweep", {s}, {{"vary", "units.idlers.armor=light"}}},
        {"campaign", {s}},
        {"campaign", {s}, {{"set", "campaign.plans.war.events=[]"}}}};
    const Hooks hooks{.dialect = Dialect::keywords};
    std::vector<Answer> all;
    for (const Request& request : requests) {
      all.push_back(ask(request, files, {.on_rows = [](auto&&...) {}, .hooks = &hooks}));
      for (const auto& [path, text] : all.back().files) files.write(path, text);
    }
    return all;
  }();
  return answers;
}

using TypesSeen = std::map<std::string, Rows<std::set<std::string>>>;

TypesSeen types_seen() {
  TypesSeen tables;
  for (const Answer& answer : sample_answers()) {
    for (const nlohmann::json page = page_json(answer);
         const auto& table : page["tables"].items()) {
      for (std::size_t i = 0; const nlohmann::json& column : table.value()["columns"]) {
        std::set<std::string>& types = tables[table.key()][column];
        // The pages look things up by these words, so their type lists them.
        const bool is_listed = column == "side" || column == "status";
        for (const nlohmann::json& row : table.value()["rows"])
          types.insert(is_listed ? row[i].dump() : row[i].type_name());
        ++i;
      }
    }
  }
  return tables;
}

std::string row_types() {
  std::string text =
      "// The rows of each table that a page may get. scripts/regenerate writes this from the "
      "engine's answers.\n\nexport interface Rows {\n";
  for (const auto& [name, columns] : types_seen()) {
    std::vector<std::string> members;
    for (const std::string& column : columns.names()) {
      const std::vector types(columns.at(column).rbegin(), columns.at(column).rend());
      const bool is_known = !types.empty() && types != std::vector<std::string>{"null"};
      members.push_back(fmt::format("{}: {}", column.front() < 'a' ? in_quotes(column) : column,
                                    is_known ? join(types, " | ") : "unknown"));
    }
    text += fmt::format("  \"{}\": {{ {} }};\n", name, join(members, "; "));
  }
  return text + "}\n";
}

TEST_CASE("the pages' row types are those of the engine's tables") {
  INFO("run scripts/regenerate; a type that lacks a case needs one in tests/docs/row_types.toml");
  const std::filesystem::path file = source_path("web/src/report/rows.generated.ts");
  // NOLINTNEXTLINE(concurrency-mt-unsafe)
  if (std::getenv("SANDTABLE_REGENERATE") != nullptr) std::ofstream(file) << row_types();
  CHECK(read_file(file) == row_types());
}

TEST_CASE("an answer begins with a sentence, and names no flag to those who have none") {
  for (const Answer& answer : sample_answers()) {
    INFO(answer.command);
    // A game begins with what has just happened, and ends with its state.
    if (answer.command != "game")
      CHECK(std::get<Summary::Line>(answer.summary.blocks.front().content).text.ends_with('.'));
    const std::string text = to_string(brief(answer.summary, Dialect::keywords)) +
                             page_json(answer)["summary"].dump() + join(answer.notes, "");
    CHECK_MESSAGE(text.find("--") == std::string::npos, text);
  }
}

}  // namespace
}  // namespace sandtable::test

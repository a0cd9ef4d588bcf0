#include <algorithm>
#include <fstream>
#include <set>

#include <doctest/doctest.h>
#include <fmt/format.h>
#include <sys/resource.h>

#include "commands/command.hpp"
#include "sandtable/commands/ask.hpp"
#include "support/files.hpp"
#include "support/support.hpp"

namespace sandtable::test {
namespace {

/// While it lives, the process can open no file.
class NoFileSystem {
 public:
  NoFileSystem() {
    getrlimit(RLIMIT_NOFILE, &usual_);
    const rlimit none{0, usual_.rlim_max};
    setrlimit(RLIMIT_NOFILE, &none);
  }
  ~NoFileSystem() { setrlimit(RLIMIT_NOFILE, &usual_); }
  NoFileSystem(const NoFileSystem&) = delete;
  NoFileSystem& operator=(const NoFileSystem&) = delete;

 private:
  rlimit usual_{};
};

MemoryFiles small_setting() {
  return {{"nowhere/study.toml", R"(include = ["folk/roster.csv"]
trials = 50
armies = {town = {units = "2 x guard"}, camp = {units = "2 x horde"}}
audit.builds = 400
search.battles = 2000
balance = {max_changes = 0, price_battles = 300}
prices.battles = 200
campaign = {cycles = 2, treasury = 1000, force = "guard"})"},
          {"nowhere/folk/roster.csv", "name,ancestry\nguard,human\nhorde,orc\n"}};
}

const char* const small_study = "nowhere/study.toml";

TEST_CASE("every command answers with no file system") {
  struct Case {
    Request request;
    std::string table;
    std::string column;
    std::string first_cell;
  };
  const std::vector<Case> cases{
      {{"run", {small_study}}, "win_rates", "matchup", "camp vs town"},
      {{"duel", {"horde", "elf"}, {{"study", small_study}}}, "units", "ancestry", "orc"},
      {{"units", {small_study}}, "units", "unit", "guard"},
      {{"replay", {small_study}, {{"matchup", "camp vs town"}}}, "ending", "a", "camp"},
      {{"advise", {small_study}, {{"trials", "50"}}}, "best_turn", "step", "1"},
      {{"game", {"game.toml"}}, "actions", "action", "begin"},
      {{"review", {"game.toml"}, {{"trials", "9"}}}, "review", "number", "1"},
      {{"cards", {small_study}}, "cards", "unit", "guard"},
      {{"check", {small_study}}, "check", "matchup", "camp vs town"},
      {{"balance", {small_study}, {{"ancestry", "orc"}}}, "balance", "ancestry", "orc"},
      {{"prices", {small_study}}, "prices", "unit", "guard"},
      {{"loadouts", {small_study}, {{"budget", "8000"}}}, "loadouts", "system", "d20"},
      {{"encounter", {small_study}, {{"against", "town"}, {"budget", "12000"}}},
       "encounters",
       "units",
       "2 x horde"},
      {{"audit", {small_study}, {{"trials", "9"}}}, "audit", "system", "d20"},
      {{"sweep", {small_study}, {{"vary", "seed=4,5"}}}, "sweep", "seed", "4"},
      {{"campaign", {small_study}}, "ledger", "unit", "guard"},
      {{"rules", {small_study}}, "rules", "key", "ancestries.dragon.attack"}};
  MemoryFiles files = small_setting();
  std::set<std::string, std::less<>> asked{"init"};

  const NoFileSystem guard;
  REQUIRE(!std::ifstream("/dev/null"));
  CHECK(ask({"init", {"new"}}, files).files.at(0).path == "new/study.toml");
  const Answer::File baseline = ask({"check", {small_study}, {{"update", ""}}}, files).files.at(0);
  files.write(baseline.path, baseline.text);
  files.write(
      "game.toml",
      ask({"game", {small_study}, {{"engine", "both"}, {"roll", ""}, {"save", "game.toml"}}}, files)
          .files.at(0)
          .text);
  for (const auto& [request, table, column, first_cell] : cases) {
    INFO(request.command);
    const Answer answer = ask(request, files);
    CHECK(answer.tables.at(table).at(0, column).text() == first_cell);
    CHECK(!to_string(answer.summary).empty());
    asked.insert(answer.command);
  }
  for (const commands::Command& command : commands::all_commands())
    CHECK_MESSAGE(asked.contains(command.name), "add a case for ", command.name);
}

TEST_CASE("a duel is solved, unless it is given dice") {
  const auto method_with = [](decltype(Request::flags) flags) {
    return ask({"duel", {"human", "orc"}, std::move(flags)}, MemoryFiles())
        .tables.at("win_rates")
        .at(0, "method")
        .text();
  };
  CHECK(method_with({}) == "exact");
  CHECK(method_with({{"set", "rules.d20.morale_dc=15"}}) == "exact");
  for (const auto& flag : decltype(Request::flags){{"trials", "9"},
                                                   {"precision", "0.1"},
                                                   {"seed", "1"},
                                                   {"method", "sample"},
                                                   {"set", "Trials = 9"},
                                                   {"set", "'seed'=2"}})
    CHECK_MESSAGE(method_with({flag}) == "sample", flag.first);
}

TEST_CASE("a search's progress rises to the whole, and never falls") {
  for (const Request& request : std::vector<Request>{
           {"loadouts", {small_study}, {{"budget", "8000"}, {"battles", ""}, {"trials", "9"}}},
           {"prices", {small_study}},
           {"check",
            {small_study},
            {{"update", ""},
             {"trials", "9"},
             {"set", "check.guard=loadouts"},
             {"set", "loadouts.budget=8000"}}},
           {"encounter", {small_study}, {{"against", "town"}, {"score", "0.5"}}}}) {
    std::vector<double> seen;
    ask(request, small_setting(),
        {[&](const Progress& progress) { seen.push_back(progress.share_done); }});
    CHECK(std::ranges::is_sorted(seen));
    CHECK(seen.back() == Near{1});
  }
}

TEST_CASE("a summary says whose score it gives, whatever the match-up is called") {
  const MemoryFiles files{{"s.toml", R"(systems = "d20"
units = {orc = {}, "orc guard" = {veterancy = "elite"}}
matchups."orc guard holds" = {a = "orc", b = "orc guard"})"}};
  CHECK(to_string(ask({"sweep", {"s.toml"}, {{"vary", "seed=1,2"}}}, files).summary) ==
        Has{"  orc in d20 \"orc guard holds\""});
}

TEST_CASE("a baseline goes round through memory") {
  MemoryFiles files = small_setting();
  const Answer::File baseline = ask({"check", {small_study}, {{"update", ""}}}, files).files.at(0);
  CHECK(baseline.path == "nowhere/study.baseline.toml");
  CHECK(error_of([&] { ask({"check", {small_study}}, files); }) == Has{"no such baseline"});
  files.write(baseline.path, baseline.text);
  CHECK(ask({"check", {small_study}}, files).passed == true);
  CHECK(ask({"check", {small_study}, {{"set", "ancestries.orc.health=30"}}}, files).passed ==
        false);
}

TEST_CASE("files in memory never fall back on the disk") {
  const Scratch folder;
  const std::string on_disk = folder.write("s.toml", "units = {a = {}, b = {}}");
  CHECK(ask({"units", {on_disk}}, DiskFiles()).tables.at("units").rows() == 2);
  CHECK(error_of([&] { ask({"units", {on_disk}}, MemoryFiles()); }) == Has{"No such file"});
  const MemoryFiles includer{{"s.toml", fmt::format("include = '{}'", on_disk)}};
  CHECK(error_of([&] { ask({"units", {"s.toml"}}, includer); }) == Has{"No such file"});
}

TEST_CASE("files in memory are held to the same limits" * doctest::test_suite("long")) {
  const auto error_from = [](const MemoryFiles& files, const char* study) {
    return error_of([&] { ask({"rules", {study}}, files); });
  };
  CHECK(error_from({{"big.toml", std::string((64 << 20) + 1, ' ')}}, "big.toml") ==
        Has{"limit of 64 MiB"});
  MemoryFiles chain{{"17.toml", ""}};
  for (int depth = 0; depth < 17; ++depth)
    chain.write(fmt::format("{}.toml", depth), fmt::format("include = '{}.toml'", depth + 1));
  CHECK(error_from(chain, "1.toml") == "no error");
  CHECK(error_from(chain, "0.toml") == Has{"limit of 16"});
  CHECK(error_from({{"a.toml", "include = 'x/../a.toml'"}}, "a.toml") == Has{"itself"});
}

TEST_CASE("cells keep their types") {
  const Answer answer = ask({"duel", {"human", "orc"}, {{"method", "exact"}}}, MemoryFiles());
  const Table& wins = answer.tables.at("win_rates");
  CHECK(std::get<double>(wins.at(0, "a_win").value()) == Near{0.27677, 1e-5});
  CHECK(std::get<std::string_view>(wins.at(0, "system").value()) == "d20");
  CHECK(std::holds_alternative<std::monostate>(wins.at(0, "trials").value()));
  CHECK(std::get<std::int64_t>(answer.tables.at("units").at(1, "health").value()) == 15);
  CHECK_THROWS_AS(static_cast<void>(wins.at(0, "a_wins")), std::out_of_range);
  CHECK_THROWS_AS(static_cast<void>(wins.at(2, 0)), std::out_of_range);
}

TEST_CASE("long tables come in pieces that add up to the whole") {
  std::string toml = "trials = 2\nsystems = ['d20']\n";
  for (int i = 0; i < 100; ++i) toml += fmt::format("units.u{} = {{}}\n", i);
  const MemoryFiles files{{"s.toml", toml}};
  const Request request{"run", {"s.toml"}, {{"reports", "win_rates,units"}}};

  std::optional<Table> gathered;
  int calls = 0;
  const auto take = [&](const std::string& table, std::span<const Table> parts) {
    REQUIRE(table == "win_rates");
    ++calls;
    if (!gathered) gathered.emplace(parts.front().columns());
    for (const Table& part : parts) gathered->add_rows(part);
  };
  const Answer streamed = ask(request, files, {.on_rows = take});
  CHECK(calls > 1);
  CHECK(gathered->rows() == 4'950);
  CHECK(!streamed.tables.contains("win_rates"));
  CHECK((to_csv(*gathered) == to_csv(ask(request, files).tables.at("win_rates"))));
}

TEST_CASE("a listener hears notes before the work, and can cancel it") {
  struct Enough : std::exception {};
  std::vector<std::string> notes;
  const Listener listener{.on_progress = [](const Progress&) { throw Enough(); },
                          .on_note = [&](const std::string& note) { notes.push_back(note); }};
  for (const char* command : {"run", "check", "balance", "loadouts", "audit", "sweep"}) {
    Request endless{command, {small_study}, {{"trials", "1e12"}, {"method", "sample"}}};
    if (endless.command == "check") endless.flags.emplace_back("update", "");
    if (endless.command == "sweep") endless.flags.emplace_back("rulings", "");
    CHECK_THROWS_AS(ask(endless, small_setting(), listener), Enough);
  }
  notes.clear();
  const Answer answer = ask({"units", {small_study}, {{"seed", "3"}}}, small_setting(), listener);
  CHECK(notes == std::vector<std::string>{"--seed has no effect on units"});
  CHECK(answer.notes == notes);
}

TEST_CASE("a bad request says what is wrong with it") {
  const auto error_from = [](const Request& request) {
    return error_of([&] { ask(request, small_setting()); });
  };
  CHECK(error_from({"rnu"}) == Has{"did you mean \"run\""});
  CHECK(error_from({"run"}) == Has{"STUDY is missing"});
  CHECK(error_from({"run", {small_study}, {{"trails", "5"}}}) == Has{"did you mean --trials"});
  CHECK(error_from({"run", {small_study}, {{"trials", ""}}}) == Has{"missing its value"});
  CHECK(error_from({"check", {small_study}, {{"update", "no"}}}) == Has{"takes no value"});
  CHECK(error_from({"run", {small_study + std::string(1, '\0')}}) == Has{"NUL"});
}

}  // namespace
}  // namespace sandtable::test

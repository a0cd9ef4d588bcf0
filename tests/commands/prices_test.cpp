#include "base/text.hpp"
#include "report/writers/authorship.hpp"
#include "sandtable/commands/ask.hpp"
#include "support/support.hpp"

namespace sandtable::test {
namespace {

constexpr const char* priced_roster = R"(systems = "d20"
trials = 20
prices = {battles = 200, size = 4}
[units]
"Town Watch" = {cost = 700}
ogres = {ancestry = "ogre"}
)";

TEST_CASE("saved prices win over a unit's own cost until that is edited, and can be saved again") {
  MemoryFiles files{{"s.toml", priced_roster}};
  const Answer answer = ask({"prices", {"s.toml"}, {{"write", "p.toml"}}}, files);
  const Table& prices = answer.tables.at("prices");
  CHECK(prices.columns() ==
        std::vector<std::string>{"system", "unit", "cost", "price", "price_low", "price_high"});
  CHECK(kind_of_output("p.toml", answer.files.at(0).text) == Output::prices);
  files.write("p.toml", answer.files.at(0).text);
  const std::string including = std::string("include = 'p.toml'\n") + priced_roster;
  const auto cost_in = [&](const std::string& study, std::size_t row) {
    files.write("s.toml", study);
    return ask({"units", {"s.toml"}}, files).tables.at("units").at(row, "cost").text();
  };
  CHECK(cost_in(including, 0) == prices.at(0, "price").text());
  CHECK(cost_in(including, 1) == prices.at(1, "price").text());
  CHECK(ask({"prices", {"s.toml"}, {{"write", "q.toml"}}}, files).files.at(0).text ==
        Has{"was = { cost = 700 }"});

  CHECK(cost_in(replace_all(including, "700", "800"), 0) == "800");
  CHECK(ask({"units", {"s.toml"}}, files).notes.at(0) ==
        Has{"is left out: it was to replace 700, and the study now has 800"});
  CHECK(cost_in(replace_all(including, "ogres", "ogre"), 1) == "5000");
  CHECK(ask({"units", {"s.toml"}}, files).notes.at(0) ==
        Has{R"(none of the study's units; did you mean "ogre"?)"});
  CHECK(error_in("fixes.units.a.cost = 3") == Has{"none of the study's units"});
  CHECK(error_in("units.a = {}\nfixes.units.a.health = 3") == Has{"health"});
}

TEST_CASE("a list that a step or its pins have spoilt says so") {
  const MemoryFiles files{{"s.toml", std::string(priced_roster) +
                                         "orcs = {ancestry = 'orc'}\nelves = {ancestry = "
                                         "'elf'}\ndwarves = {ancestry = 'dwarf'}"}};
  const auto summary_with = [&](decltype(Request::flags) flags) {
    return to_string(ask({"prices", {"s.toml"}, std::move(flags)}, files).summary);
  };
  CHECK(summary_with({{"step", "5000"}}) ==
        Has{"Rounding to a multiple of 5,000 moves the price of"});
  const std::string pinned =
      summary_with({{"pin", "ogres=100"}, {"pin", "orcs=100"}, {"battles", "1000"}});
  CHECK(pinned == Has{"The pins do not agree: at its pinned price, armies with ogres"});
  CHECK(pinned.find("No one price suits ogres") == std::string::npos);
  CHECK(summary_with({}).find("Rounding") == std::string::npos);
}

TEST_CASE("a check guards prices, and an expectation bounds one") {
  MemoryFiles files{{"s.toml", std::string("check.guard = 'prices'\n") + priced_roster}};
  const Answer::File baseline = ask({"check", {"s.toml"}, {{"update", ""}}}, files).files.at(0);
  files.write(baseline.path, baseline.text);
  CHECK(ask({"check", {"s.toml"}}, files).passed == true);
  CHECK(to_string(
            ask({"check", {"s.toml"}, {{"set", "ancestries.ogre.health=200"}}}, files).summary) ==
        Has{R"(FAIL d20 "Town Watch" fair price)"});

  const auto passes = [&](const char* bounds) {
    const MemoryFiles bounded{
        {"s.toml", std::string(priced_roster) + "[[expect]]\nunit = 'ogres'\n" + bounds}};
    return ask({"check", {"s.toml"}}, bounded).passed;
  };
  CHECK(passes("min = 3000\nmax = 4500") == true);
  CHECK(passes("metric = 'price'\nmax = 2000") == false);
  CHECK(error_of([&] { passes(""); }) == Has{"needs min or max for its price"});
}

TEST_CASE("every command that shows both systems says why they disagree") {
  const MemoryFiles files{{"s.toml", R"(trials = 200
prices = {battles = 200}
balance = {peers = "human", kits = ["infantry"], veterancies = 1, max_changes = 0, price_battles = 0}
units = {shields = {veterancy = "regular", melee = "shield"}, wyrm = {ancestry = "dragon"}})"}};
  for (const Request& request :
       std::vector<Request>{{"run", {"s.toml"}},
                            {"duel", {"wyrm", "shields"}, {{"study", "s.toml"}}},
                            {"sweep", {"s.toml"}, {{"vary", "seed=1,2"}}},
                            {"prices", {"s.toml"}},
                            {"balance", {"s.toml"}, {{"ancestry", "dragon"}, {"trials", "20"}}}}) {
    INFO(request.command);
    const std::string text = to_string(ask(request, files).summary);
    CHECK(text == Has{"has in d20 (health 60 against"});
    CHECK(text == Has{" (1 troop)"});
  }
  CHECK(to_string(ask({"duel", {"human", "orc"}}, files).summary).find("disagree") ==
        std::string::npos);
}

}  // namespace
}  // namespace sandtable::test

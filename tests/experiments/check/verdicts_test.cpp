#include <algorithm>

#include "base/text.hpp"
#include "experiments/check/check.hpp"
#include "report/answers/check_reports.hpp"
#include "sandtable/commands/ask.hpp"
#include "support/files.hpp"
#include "support/support.hpp"

namespace sandtable::test {
namespace {

Study guarded(std::vector<std::string> settings = {}) {
  settings.emplace_back("loadouts.cycles=10");
  return load_study(source_path("tests/formats/guard-2.toml"), settings);
}

Baseline stored_baseline() {
  return read_baseline(read_file(source_path("tests/formats/guard-2.baseline.toml")),
                       Origin::named("stored"));
}

std::string failures_with(const std::vector<std::string>& settings) {
  const Study study = guarded(settings);
  const CheckResult check = check_study(study, stored_baseline(), {}, {.trials = 400});
  return check.fails() ? to_string(check_summary(study, check, {"stored", false, "accept"}))
                       : "none";
}

TEST_CASE("a stored baseline of format 2 opens, and fails at a changed tier, stat or weapon") {
  CHECK(failures_with({}) == "none");
  CHECK(failures_with({"ancestries.minotaur.tier=0"}) ==
        Has{"FAIL minotaur: fair -> strong (worth "});
  CHECK(failures_with({"ancestries.minotaur.damage=9"}) ==
        Has{"Changed: ancestries.minotaur.damage 5 -> 9"});
  CHECK(failures_with({"rules.d20.melee.two_handed.damage=20"}) ==
        Has{"FAIL d20 frontier at 10,750 gp"});
  CHECK(failures_with({"rules.d20.melee.two_handed.cost=9000"}) ==
        Has{"FAIL d20 two_handed: worth it -> unavailable"});
  CHECK(failures_with({"ancestries.imp.like=goblin"}) == Has{"FAIL imp: added"});
  CHECK(baseline_text(stored_baseline()) ==
        replace_all(read_file(source_path("tests/formats/guard-2.baseline.toml")), "format = 2",
                    "format = 3"));
}

TEST_CASE(
    "a stored baseline keeps the cycles that it was made with, unless the study gives others") {
  const auto passes = [](const char* setting) {
    return ask({"check",
                {source_path("tests/formats/guard-2.toml")},
                {{"trials", "400"}, {"set", setting}}},
               DiskFiles())
        .passed;
  };
  CHECK(passes("seed=1") == true);
  CHECK(passes("loadouts.cycles=1") == false);
}

TEST_CASE(
    "reseeded checks of verdicts raise no alarm, even with no tolerance and at a verdict's edge" *
    doctest::test_suite("long")) {
  // The edge of fair lies on the minotaur's worth, so its verdict is a toss of a coin.
  const double worth = stored_baseline().worths.at({System::d20, "minotaur"}).value;
  Study study = guarded({"check.tolerance=0", "check.worth_tolerance=0", "systems=d20,3d6"});
  study.balance.tolerance = std::abs(worth - 1);
  std::optional<Baseline> previous;
  int alarms = 0;
  int flips = 0;
  for (study.seed = 1; study.seed <= 24; ++study.seed) {
    CheckResult check = check_study(study, previous, {}, {.trials = 30 * (1 + study.seed % 3)});
    alarms += check.fails() ? 1 : 0;
    flips += static_cast<int>(std::ranges::count_if(check.findings, [](const Finding& f) {
      return f.kind != Finding::Kind::frontier && f.was != f.is;
    }));
    previous = std::move(check.now);
  }
  CHECK(alarms == 0);
  CHECK(flips > 10);
}

TEST_CASE("expectations hold ancestries, qualities and options to verdicts and bounds") {
  const auto meets = [](const std::string& keys) {
    return !check_study(guarded({"check.guard=[]", "expect=[{" + keys + "}]"}), std::nullopt, {},
                        {.trials = 5'000})
                .fails();
  };
  CHECK(meets("ancestry='Minotaur', verdict='Fair'"));
  CHECK(!meets("ancestry='minotaur', verdict='weak'"));
  CHECK(meets("ancestry='minotaur', metric='worth', min=0.7, max=1.3"));
  CHECK(!meets("ancestry='minotaur', scenario='near', max=0.5"));
  CHECK(meets("quality='regeneration', min=0.3"));
  CHECK(!meets("quality='regeneration', max=0.1"));
  CHECK(meets("option='two-handed', verdict='worth it', max=0.01"));
  CHECK(!meets("option='two_handed', verdict='close'"));
  CHECK(!meets("option='trebuchet', verdict='worth it'"));
  CHECK(!meets("option='two_handed', metric='regret', min=0.2"));
}

TEST_CASE("an expectation of a verdict that could never fail is refused") {
  const auto error_for = [](const std::string& keys) {
    return error_in("systems = ['d20']\nexpect = [{" + keys + "}]");
  };
  CHECK(error_for("ancestry='orc'") ==
        Has{"study:2: expect: needs a verdict, or min or max for its worth"});
  CHECK(error_for("ancestry='ork', verdict='fair'") == Has{"did you mean \"orc\""});
  CHECK(error_for("ancestry='orc', verdict='close'") == Has{"fair"});
  CHECK(error_for("ancestry='orc', worth=1") == Has{"write its bounds as min and max"});
  CHECK(error_for("ancestry='orc', verdict='fair', system='3d6'") == Has{"could never fail"});
  CHECK(error_for("quality='poison', verdict='fair'") == Has{"needs min or max for its worth"});
  CHECK(error_for("option='longbow', max=5") == Has{"is a share from 0 to 1"});
  CHECK(error_in("check.guard = ['balanse']") == Has{"did you mean \"balance\""});
}

}  // namespace
}  // namespace sandtable::test

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "report/answers/encounter_reports.hpp"
#include "sandtable/experiments/encounter.hpp"
#include "sandtable/experiments/run.hpp"
#include "support/files.hpp"
#include "support/support.hpp"

namespace sandtable::test {
namespace {

Study tonight(std::vector<std::string> settings) {
  settings.insert(settings.begin(), "encounter.against=party");
  return load_study(source_path("tests/cases/tonight.toml"), settings);
}

/// As `run` gives it for a horde that the study lists, on dice of its own.
double party_score_against(const std::string& horde, std::int64_t trials,
                           std::vector<std::string> settings = {}) {
  settings.insert(settings.end(), {"seed=77", fmt::format("armies.horde.units='{}'", horde)});
  const Study study = tonight(settings);
  const double of_a = score(run_study(study, {.effort = {.trials = trials}}).systems[0].odds[0]);
  return study.armies[study.matchups[0].a].name == "party" ? of_a : 1 - of_a;
}

int count_in(const EncounterResult& result, const SuggestedArmy& army, std::string_view name) {
  return static_cast<int>(std::ranges::count(
      result.army_of(army).units, name,
      [&](std::size_t unit) { return std::string_view(result.study.units[unit].name); }));
}

TEST_CASE("suggested encounters differ in kind, and hold their odds on other dice" *
          doctest::test_suite("long")) {
  const EncounterResult result =
      find_encounters(tonight({"encounter.score=0.65", "search.battles=8000"}));
  CHECK(result.work.battles_tried + result.work.engagements <= 8'000 + 5 * 5'000);
  CHECK(result.armies.front().score.value == Near{0.65, 0.03});
  std::set<std::set<std::size_t>> kinds;
  for (const SuggestedArmy& army : result.armies) {
    const Army& horde = result.army_of(army);
    kinds.emplace(horde.units.begin(), horde.units.end());
    CHECK(army.score.value == Near{0.65, 0.06});
    CHECK(party_score_against(horde.name, 1'000) == Near{army.score.value, 0.055});
  }
  CHECK(kinds.size() == result.armies.size());
  CHECK(kinds.size() >= 3);
}

TEST_CASE("the search comes within 4 points of the best of all armies" *
          doctest::test_suite("long")) {
  struct Horde {
    std::string units;
    Gold cost;
    double score;
  };
  std::vector<Horde> all;
  for (int code = 1; code < 5 * 5 * 4; ++code) {
    const int orcs = code % 5;
    const int goblins = code / 5 % 5;
    const int ogres = code / 25;
    const std::string units =
        fmt::format("{} x orcs, {} x goblins, {} x ogres", orcs, goblins, ogres);
    all.push_back(
        {units, orcs * 9'500 + goblins * 7'000 + ogres * 5'000, party_score_against(units, 60)});
  }
  const auto check_against_all = [&](std::optional<double> target, Gold budget) {
    std::vector<std::string> settings{"encounter.cap=['4 x orcs', '4 x goblins', '3 x ogres']",
                                      "search.battles=10000",
                                      fmt::format("encounter.budget={}", budget)};
    if (target) settings.push_back(fmt::format("encounter.score={}", *target));
    const EncounterResult found = find_encounters(tonight(settings), {.effort = {.trials = 1'000}});
    const auto miss_of = [&](const std::string& units) {
      return std::abs(party_score_against(units, 1'200) - target.value_or(0));
    };
    std::ranges::sort(all, {}, [&](const Horde& horde) {
      return std::pair(horde.cost > budget, std::abs(horde.score - target.value_or(0)));
    });
    double least = 1;
    for (const Horde& horde : std::span(all).first(4))
      least = std::min(least, miss_of(horde.units));
    CHECK(found.armies[0].cost <= budget);
    CHECK(miss_of(found.army_of(found.armies[0]).name) <= least + 0.04);
  };
  check_against_all(0.4, 1'000'000);
  check_against_all(std::nullopt, 42'000);
}

TEST_CASE("an encounter keeps to what is required, capped and excluded, on any threads") {
  const Study study =
      tonight({"encounter={score=0.5, require='2 x goblins', cap=['1 x ogres', '3 x goblins'], "
               "exclude='militia', units='ogres, militia, orcs'}",
               "search.battles=3000"});
  const EncounterResult result = find_encounters(study, {{.threads = 1}, {.trials = 100}});
  for (const SuggestedArmy& army : result.armies) {
    CHECK(count_in(result, army, "goblins") == Near{2.5, 0.5});
    CHECK(count_in(result, army, "ogres") <= 1);
    CHECK(count_in(result, army, "militia") == 0);
  }
  const EncounterResult again = find_encounters(study, {{.threads = 3}, {.trials = 100}});
  CHECK(std::ranges::equal(result.armies, again.armies, {}, &SuggestedArmy::result,
                           &SuggestedArmy::result));
}

TEST_CASE("the party keeps its side and tiles, and the horde fits the map") {
  const std::vector<std::string> placed{
      "matchups.ford={a='horde', b='party', b_at='A1 , B1, C1, D1, E1, F1'}"};
  std::vector<std::string> settings = placed;
  settings.insert(settings.end(),
                  {"encounter={budget=1e9, units='goblins'}", "search.battles=2000"});
  const EncounterResult result = find_encounters(tonight(settings), {.effort = {.trials = 50}});
  CHECK(result.party_side == Side::b);
  const SuggestedArmy& army = result.armies.at(0);
  CHECK(army.matchup.field->places[Side::b].size() == 6);
  CHECK(result.army_of(army).units.size() < 50);
  CHECK(party_score_against(result.army_of(army).name, 50, placed) == Near{army.score.value, 0.05});
}

TEST_CASE("with best play, the odds are those that best play gives" * doctest::test_suite("long")) {
  const std::vector<std::string> small{"play=best", "armies.party.units='pikes, rangers'"};
  std::vector<std::string> settings = small;
  settings.insert(settings.end(),
                  {"encounter={score=0.6, units='goblins'}", "search.battles=4000"});
  const EncounterResult result = find_encounters(tonight(settings));
  const SuggestedArmy& army = result.armies.at(0);
  CHECK(army.plans.has_value());
  CHECK(party_score_against(result.army_of(army).name, 3'000, small) ==
        Near{army.score.value, 0.05});
}

TEST_CASE("a question that no army could answer is refused") {
  const auto error_for = [](const std::string& keys) {
    return error_of([&] { find_encounters(tonight({"encounter={" + keys + '}'})); });
  };
  CHECK(error_for("") == Has{"give a score"});
  CHECK(error_for("require='9223372036854775808 x orcs'") == Has{"more units than the limit"});
  CHECK(error_for("score=65") == Has{"from 0 to 1"});
  CHECK(error_for("against='guard'") == Has{"is a unit, and not an army"});
  CHECK(error_for("against='prty'") == Has{"did you mean \"party\""});
  CHECK(error_for("matchup='frod'") == Has{"did you mean \"ford\""});
  CHECK(error_for("budget=4999") == Has{"the cheapest unit costs 5,000 gp"});
  CHECK(error_for("budget=9999, require='2 x ogres'") == Has{"the required units cost 10,000 gp"});
  CHECK(error_for("require='2 x ogres', cap='ogres'") ==
        Has{"asks for 2 of \"ogres\", but cap and exclude allow 1"});
  CHECK(error_for("score=0.5, exclude='orcs, ogres, goblins'") == Has{"every unit is excluded"});
  CHECK(error_for("score=0.5, require='200 x ogres'") == Has{"do not fit on the map"});
}

TEST_CASE("the party fights as it stands, and a suggestion that is used keeps its odds") {
  const std::string party =
      "round = 3, turn = 'b', a1 = {at = 'E4', health = 9, conditions = 'poisoned'}, a2 = "
      "'destroyed', "
      "a3 = {at = 'B7', health = '50%'}, a4 = {at = 'F3', health = 12}, a5 = 'withdrew', a6 = 'E8'";
  const std::string enemy =
      "b1 = {at = 'E3', engaged = 'a1', health = 3}, b2 = 'A1', b3 = 'B1', b4 = 'C1', b5 = 'D1', "
      "b6 = 'destroyed'";
  for (const std::string system : {"systems=d20", "systems=3d6"}) {
    const EncounterResult result =
        find_encounters(tonight({system, "encounter.score=0.6", "search.battles=6000",
                                 "matchups.ford.position={" + party + ", " + enemy + "}"}),
                        {.effort = {.trials = 2'000}});
    const SuggestedArmy& best = result.armies.front();
    const std::string& horde = result.army_of(best).name;
    CHECK(party_score_against(horde, 2'000, {system, "matchups.ford.position={" + party + "}"}) ==
          Near{best.score.value, 0.06});
    CHECK(party_score_against(horde, 500, {system}) > std::min(0.99, best.score.value + 0.15));
  }
}

TEST_CASE("the party keeps its tiles on an open field that a wider army had made") {
  const Study study = parse_study(R"(systems = 'd20'
units = {foot = {}, orcs.ancestry = 'orc'}
armies = {party.units = '2 x foot', horde.units = '12 x orcs'}
encounter = {against = 'party', score = 0.3}
search.battles = 2000
matchups = [{a = 'party', b = 'horde', position = {a1 = 'N110', a2 = 'O110'}}])");
  const EncounterResult result = find_encounters(study, {.effort = {.trials = 200}});
  CHECK(result.army_of(result.armies.front()).name == "2 x orcs");
}

TEST_CASE("a battle that never ends is no even fight") {
  const Study study =
      load_study(source_path("tests/cases/endless-encounter.toml"),
                 {"encounter={against='party', score=0.5}", "search.battles=20000"});
  const EncounterResult result = find_encounters(study, {.effort = {.trials = 100}});
  for (const SuggestedArmy& army : result.armies) CHECK(army.miss > 0.4);
  const Answer answer = encounter_answer(result);
  CHECK(to_string(answer.summary) == Has{"A score of 50% for party is out of reach."});
  CHECK(to_csv(answer.tables.at("encounters")) == Has{",false\r\n"});
}

}  // namespace
}  // namespace sandtable::test

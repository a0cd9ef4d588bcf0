#include <doctest/doctest.h>

#include "sandtable/experiments/armies.hpp"
#include "support/support.hpp"

namespace sandtable::test {

TEST_CASE("battles prefer a crowd to the unit that is best in a duel" *
          doctest::test_suite("long")) {
  const auto armies_with = [](const std::string& heavy_armor, int threads) {
    const Study study = parse_study(
        "systems = ['d20']\nsearch.battles = 6_000\nloadouts = {budget = 30_000, cycles = 1, "
        "opponents = "
        "['human']}\nrules.d20.armor.heavy = " +
        heavy_armor);
    const LoadoutsResult loadouts = compare_loadouts(study, {}, {{}, {.trials = 2'000}});
    // It takes the whole budget.
    CHECK(loadouts.builds[loadouts.systems[0].best_by_count[0]].unit.build.armor == "heavy");
    ArmiesInSystem found =
        buy_armies(study, loadouts, {{.threads = threads}, {.trials = 100}}).systems.front();
    for (const Candidate& army : found.candidates) {
      Gold cost = 0;
      for (const auto& [build, count] : army.contingents)
        cost += count * loadouts.builds[build].total_cost;
      CHECK(cost == army.total_cost);
      CHECK(cost <= 30'000);
      if (army.against_best)
        CHECK(army.against_best->value <= found.candidates[*found.counter].against_best->value);
    }
    return found;
  };
  const ArmiesInSystem many = armies_with("{defense = 16}", 1);
  CHECK(many.candidates.front().units > 1);
  CHECK(std::ranges::any_of(many.candidates,
                            [](const Candidate& army) { return army.contingents.size() > 1; }));
  CHECK(armies_with("{defense = 16}", 3).candidates.front().score.value ==
        many.candidates.front().score.value);
}

TEST_CASE("one dear unit is best where it is planted so") {
  const Study study = parse_study(
      "systems = ['d20']\nsearch.battles = 6_000\nloadouts = {budget = 30_000, cycles = 1, "
      "qualities = "
      "'doom'}\nqualities.doom = {cost = 25_000, attack = 100, damage = 100, health = 1_000}");
  const LoadoutsResult loadouts = compare_loadouts(study, {}, {{}, {.trials = 200}});
  const Candidate best = buy_armies(study, loadouts).systems.front().candidates.front();
  CHECK(std::ranges::count_if(best.contingents, [&](const Candidate::Contingent& part) {
          return part.count == 1 && has_quality(loadouts.builds[part.build].unit, "doom");
        }) == 1);
}

TEST_CASE("conscripts are among the armies, and are paid for in every cycle") {
  const auto best_for = [](int cycles) {
    const Study study = parse_study(
        "systems = ['d20']\nsearch.battles = 6_000\nloadouts = {budget = 20_000, opponents = "
        "['human']}",
        {"loadouts.cycles=" + std::to_string(cycles)});
    const LoadoutsResult loadouts = compare_loadouts(study, {}, {{}, {.trials = 500}});
    const ArmiesResult armies = buy_armies(study, loadouts, {{}, {.trials = 20}});
    std::pair levies_and_others(0, 0);
    for (const auto& [build, count] : armies.systems.front().candidates.front().contingents)
      (loadouts.builds[build].is_levy ? levies_and_others.first : levies_and_others.second) +=
          count;
    return levies_and_others;
  };
  CHECK(best_for(1) == std::pair(20, 0));
  CHECK(best_for(10).first == 0);
}

TEST_CASE("an army bought against another is made for it, and fights on its map") {
  // Only magic harms them, and no build has that but by this quality.
  const Study study = parse_study(R"(systems = ['d20']
search.battles = 10_000
qualities.blessed = {cost = 2_000, grade = 'magic'}
ancestries.ghost = {like = 'human', effects = ['reduction 50 except against magic']}
units.ghosts.ancestry = 'ghost'
armies.haunt.units = '2 x ghosts'
matchups = [{a = 'haunt', b = 'haunt', map = ['...', '...', '...', '...']}]
loadouts = {budget = 60_000, cycles = 1, qualities = 'blessed', against = 'haunt', opponents = 'human'})");
  const LoadoutsResult loadouts = compare_loadouts(study, {}, {{}, {.trials = 200}});
  const Candidate best =
      buy_armies(study, loadouts, {{}, {.trials = 200}}).systems.front().candidates.front();
  CHECK(best.score.value > 0.95);
  CHECK(best.units <= 6);
  CHECK(std::ranges::any_of(best.contingents, [&](const Candidate::Contingent& part) {
    return has_quality(loadouts.builds[part.build].unit, "blessed");
  }));
}

TEST_CASE("battles of load-outs need a budget, and cannot be solved") {
  CHECK(error_of([] { require_armies(parse_study(""), {}); }) == Has{"needs a budget"});
  CHECK(error_of([] { require_armies(parse_study("loadouts.budget = 9_000"), {Method::exact}); }) ==
        Has{"cannot solve battles"});
}

}  // namespace sandtable::test

#include <doctest/doctest.h>

#include "counter_plans.hpp"
#include "engine/replay.hpp"
#include "experiments/plans/plan_battles.hpp"
#include "experiments/plans/plan_space.hpp"
#include "support/battles.hpp"

namespace sandtable::test {

TEST_CASE("best play in duels equals the reference") {
  const Study study = load_study(source_path("tests/reference/best-play.toml"));
  const std::vector<Row> rows =
      parse_csv(read_file(source_path("tests/reference/best-play.plans.csv")));
  const RunResult run = run_study(study, {.effort = {Method::exact}});
  REQUIRE(rows.size() == run.matchups.size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    CAPTURE(i);
    const Distribution& result = run.matchups[i].distribution;
    CHECK(score(odds_of(result)) == Near{number(rows[i], "a_score")});
    for (const Side side : every<Side>()) {
      const SidePlan& plan = run.plans[i].value()[side];
      CHECK(name_of(plan.units.front().stance.value()) ==
            rows[i].at(fmt::format("{}_stance", name_of(side))));
      CHECK(plan.guarantee == Near{number(rows[i], fmt::format("{}_guarantee", name_of(side)))});
    }
  }
}

TEST_CASE("a stance, doctrine or order that the study gives is kept") {
  const auto plan_of = [](std::vector<std::string> settings) {
    settings.emplace_back("play=best");
    return run_study(case_study("order", settings), {.effort = {.trials = 1}})
        .plans.front()
        .value()[Side::a];
  };
  CHECK(plan_of({}).guarantee > 0.78);
  CHECK(plan_of({"armies.elite_first.deploy=as_listed"}).units.front().doctrine == Doctrine::raid);
  CHECK(plan_of({"armies.elite_first.deploy=as_listed", "armies.elite_first.doctrine=combined"})
            .guarantee < 0.5);

  const auto stance_of = [](const std::string& given) {
    const Study study = parse_study(
        "systems = 'd20'\nplay = 'best'\nunits.orcs.ancestry = 'orc'\nunits.elves = {ancestry = "
        "'elf', type = 'ranged', ranged = 'longbow'" +
        given + '}');
    return run_study(study, {.effort = {.trials = 1}})
        .plans.front()
        .value()[Side::a]
        .units.front()
        .stance;
  };
  CHECK(stance_of("") == Stance::skirmish);
  CHECK(stance_of(", stance = 'advance'") == Stance::advance);
}

TEST_CASE("an army's usual plan is what it does without one") {
  RandomArmies armies(8);
  for (int number = 0; number < 100; ++number) {
    CAPTURE(number);
    const auto [x, y] = armies.rivals();
    const Study study = parse_study(RandomArmies::study_of(x, y));
    const System system = number % 2 == 0 ? System::d20 : System::us3d6;
    const Matchup& matchup = study.matchups.front();
    BySide<SidePlan> plans;
    for (const Side side : every<Side>())
      plans[side].units = PlanSpace(study, system, matchup, side).usual();
    for (std::int64_t trial = 0; trial < 5; ++trial) {
      CHECK(ending_of(replay(job_of(study, system, matchup, plans), trial))
                .
                operator==(ending_of(replay(job_of(study, system, matchup), trial))));
    }
  }
}

TEST_CASE("best play gives the same results on any threads") {
  const Study study = case_study(
      "unhelpful-friend", {"play=best", "matchups=[]", "matchups=[{a = 'patrol', b = 'horse'}]"});
  CHECK(results_of(study, 500, {.threads = 1}) == results_of(study, 500, {.threads = 3}));
}

// The benchmarks try hundreds.
TEST_CASE("no random counter-plan beats a guarantee by 5 points" * doctest::test_suite("long")) {
  RandomArmies armies(3);
  std::mt19937_64 random(4);
  for (int number = 0; number < 8; ++number) {
    CAPTURE(number);
    const auto [x, y] = armies.rivals();
    CHECK(bench::worst_shortfall(parse_study(RandomArmies::study_of(x, y)),
                                 number % 2 == 0 ? System::d20 : System::us3d6, random) <= 0.05);
  }
}

TEST_CASE("a guarantee heeds a reply that gains only a few points") {
  const std::string toml = RandomArmies::study_of({"ballista", "2 x spears", "2 x catapult"},
                                                  {"3 x ballista", "crossbows", "rangers"});
  const auto study_with = [&](std::vector<std::string> settings) {
    settings.insert(settings.end(), {only(System::d20), "units.catapult.doctrine=nearest"});
    return parse_study(toml, settings);
  };
  const double against_assault = score_in(
      study_with({"units.rangers.stance=assault", "units.rangers.doctrine=nearest"}), 5'000);
  CHECK(run_study(study_with({"play=best"}), {.effort = {.trials = 1}})
            .plans.front()
            .value()[Side::a]
            .guarantee < against_assault + 0.025);
}

TEST_CASE("a probe finds the change that matters, for a small share of the run") {
  const bench::UnitList army{"3 x foot", "2 x bows"};
  const auto with = [&](Doctrine doctrine) {
    return parse_study(
        RandomArmies::study_of(army, army),
        {only(System::d20), "trials=5000", fmt::format("armies.x.doctrine={}", name_of(doctrine))});
  };
  const RunResult run = run_study(with(Doctrine::nearest));
  const Probe::Change change = run.systems.front().probes.at(0).best[Side::a].value();
  const double in_truth = score_in(with(change.doctrine.value()), 2'000);
  CHECK(in_truth > score(run.systems.front().odds.front()) + 0.15);
  CHECK(change.a_score == Near{in_truth, 0.15});
  CHECK(run.work.engagements == 5'000);
  CHECK(run.work.battles_tried < 5'000 / 8);
}

}  // namespace sandtable::test

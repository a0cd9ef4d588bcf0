#include <algorithm>

#include "engine/solver/solver.hpp"
#include "experiments/jobs.hpp"
#include "sandtable/analysis/statistics.hpp"
#include "support/chi_square.hpp"
#include "support/duels.hpp"
#include "support/random_duels.hpp"

namespace sandtable::test {
namespace {

bool is_a_distribution(const Histogram& histogram) {
  double total = 0;
  for (const Bin& bin : histogram) total += bin.weight;
  return total == Near{1, 1e-12} && std::ranges::all_of(histogram, [](const Bin& bin) {
           return bin.weight > 0 && bin.weight <= 1;
         });
}

TEST_CASE("sampler and solver agree on whole distributions" * doctest::test_suite("long")) {
  CHECK(for_random_duels(500, [](const Job& job) {
    return !is_solvable(job.engagement) ||
           worst_fit(sample(job, 100'000), solve(job.engagement)) > implausible;
  }));
}

TEST_CASE("that comparison catches an off-by-one planted in the sampler's input") {
  const Job job = job_between(System::d20, "human", "orc");
  const std::vector<std::function<void(d20::Duel&)>> faults{
      [](d20::Duel& duel) { ++duel.rules.morale_dc; },
      [](d20::Duel& duel) { ++duel.rules.critical_margin; },
      [](d20::Duel& duel) { ++duel.units[Side::b].diminished_at; }};
  for (const auto& plant : faults) {
    Job faulty = job;
    plant(std::get<d20::Duel>(faulty.engagement));
    CHECK(worst_fit(sample(faulty, 100'000), solve(job.engagement)) < implausible);
  }
}

TEST_CASE("exact chances lie from 0 to 1, and sum to 1") {
  CHECK(for_random_duels(300, [](const Job& job) {
    if (!is_solvable(job.engagement)) return true;
    const Distribution result = solve(job.engagement);
    return is_a_distribution(result.rounds) &&
           std::ranges::all_of(result.sides.values, [](const Casualties& side) {
             return is_a_distribution(side.lost) &&
                    std::ranges::all_of(side.fates.values,
                                        [](double chance) { return chance >= 0 && chance <= 1; });
           });
  }));
}

TEST_CASE("a certain result is 1 exactly") {
  const Distribution result = solve(job_between(System::d20, "longbow skirmish", "fearless heavy",
                                                rules_with({"rules.d20.room=endless"}))
                                        .engagement);
  CHECK(result.chance(Outcome::a_win) + result.chance(Outcome::stalemate) == Near{1, 1e-15});
  CHECK(result.sides[Side::a].fates[Fate::standing] == 1);
  CHECK(result.sides[Side::a].lost == Histogram{{0, 1}});
  CHECK(result.sides[Side::b].fates[Fate::withdrew] == 0);
  CHECK(solve(job_between(System::d20, "hero", "conscript").engagement).chance(Outcome::a_win) ==
        1);
  CHECK(solve(job_between(System::d20, "hold", "hold").engagement).rounds == Histogram{{100, 1}});
}

TEST_CASE("one round, worked by hand") {
  // At Unit Strength 1 each, a side survives only by leading by 17, and 3d6 differ by 15 at most.
  // With +2, that takes 18 against 3.
  const Distribution result =
      solve(job_between(System::us3d6, "troops=1 leadership=2", "troops=1").engagement);
  CHECK(result.chance(Outcome::a_win) == Near{1.0 / 216 / 216, 1e-18});
}

TEST_CASE("the known odds") {
  const auto wins = [](const char* a, const char* b) {
    return solve(job_between(System::d20, a, b).engagement).chance(Outcome::a_win);
  };
  CHECK(wins("human", "orc") == Near{0.276770, 1e-6});
  CHECK(wins("regular light", "weapon_tier=2 light armor_tier=2") == Near{0.9956, 5e-5});
}

TEST_CASE("a wounded unit is diminished by its full health, unlike a smaller one") {
  const auto wins = [](const char* a) {
    return solve(job_between(System::d20, a, "regular orc").engagement).chance(Outcome::a_win);
  };
  CHECK(wins("veteran health_left=45") == wins("veteran"));
  CHECK(wins("veteran health_left=21") < wins("veteran health=21") - 0.1);
}

TEST_CASE("the state limit holds from both sides") {
  const auto job = [](const char* b) { return job_between(System::us3d6, "troops=124950", b); };
  const std::vector jobs{job("troops=99950"), job("troops=100000")};
  CHECK(states_of(jobs[0].engagement) == 5'000'000);
  const std::vector<Distribution> results = Runner({}).fight(jobs, {Method::automatic, 100});
  CHECK(results[0].is_exact());
  CHECK(results[0].chance(Outcome::stalemate) == 1);
  CHECK(results[1].trials == 100);
  CHECK(error_of([&] { Runner({}).fight(jobs, {Method::exact}); }) ==
        Has{"5,002,500 states to solve, which is past the limit of 5,000,000"});
}

TEST_CASE("identical match-ups are solved once") {
  const std::vector jobs(50, job_between(System::d20, "human", "orc"));
  int reports = 0;
  Runner runner({.on_progress = [&](const Progress&) { ++reports; }});
  CHECK(runner.fight(jobs, {Method::exact}).back() == solve(jobs[0].engagement));
  CHECK(reports == 2);  // One for the solution, and one for all its copies.
}

TEST_CASE("auto gives up on a solution that is far more work than its trials") {
  const Study study = parse_study(
      "fighters.a = {dv = 14, av = 20, health = 1100, damage = '10d10'}\n"
      "fighters.b = {dv = 14, av = 20, health = 1100, damage = '10d10'}");
  const std::vector jobs{job_of(study, System::personal, study.matchups.front()),
                         job_between(System::d20, "human", "orc")};
  REQUIRE(is_solvable(jobs[0].engagement));
  const std::vector<Distribution> results = Runner({}).fight(jobs, {Method::automatic, 100});
  CHECK(results[0] == Runner({}).fight(jobs, {Method::sample, 100})[0]);
  CHECK(results[1].is_exact());
}

TEST_CASE("a long solution tells how far it has come") {
  std::vector<double> shares;
  solve(job_between(System::d20, "health=900 damage=20 fearless", "health=900 damage=20 fearless")
            .engagement,
        [&](double share) { shares.push_back(share); });
  REQUIRE(shares.size() >= 3);
  CHECK(std::ranges::is_sorted(shares));
  CHECK((shares.front() > 0 && shares.front() < 0.5));
  CHECK((shares.back() > 0.5 && shares.back() <= 1));
}

}  // namespace
}  // namespace sandtable::test

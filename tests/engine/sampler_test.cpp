#include "engine/replay.hpp"
#include "engine/tally/tally.hpp"
#include "support/chi_square.hpp"
#include "support/duels.hpp"
#include "support/random_duels.hpp"
#include "textbook.hpp"

namespace sandtable::test {
namespace {

/// Replays every trial: turn by turn in plain ints, with no plan and no lanes.
Distribution one_by_one(const Job& job, std::int64_t trials) {
  Tally<std::int64_t> tally(stakes_of(job.engagement));
  for (std::int64_t trial = 0; trial < trials; ++trial) tally.add(ending_of(replay(job, trial)));
  return tally.distribution();
}

bool every_backend_matches(const Job& job, std::int64_t trials) {
  const Distribution expected = one_by_one(job, trials);
  bool same = true;
  for (const Backend backend : available_backends()) {
    same = same && sample(job, trials, {1, backend}) == expected;
  }
  return same;
}

TEST_CASE("every back end tallies what replaying each trial gives") {
  CHECK(for_random_duels(400, [](const Job& job) { return every_backend_matches(job, 141); }));
}

TEST_CASE("part-filled vectors and blocks change no count") {
  for (const System system : {System::d20, System::us3d6}) {
    const Job job = job_between(system, "cavalry charge", "shield brace hold");
    for (const int trials :
         {1, 2, 7, 8, 9, 15, 16, 17, 31, 32, 33, 127, 129, 1023, 1024, 1025, 2049}) {
      CHECK_MESSAGE(every_backend_matches(job, trials), trials);
    }
  }
}

TEST_CASE("no lane overflows at the limits") {
  const Rules rules = rules_with(
      {"rules.max_rounds=10000", "rules.d20.distance=1000", "rules.d20.max_increments=1000",
       "rules.d20.ranged.longbow.increment=1000", "rules.3d6.cavalry=1000",
       "rules.3d6.cavalry_charge=1000",
       "ancestries.orc={attack=1000, damage=1000, defense=1000, health=6000, morale=1000, "
       "movement=1000}",
       "ancestries.elf={attack=-1000, damage=1, defense=-1000, health=6000, morale=-1000}"});
  const char* const huge = "hero orc cavalry troops=1000000 level=1000 av=1000 leadership=1000";
  for (const System system : {System::d20, System::us3d6}) {
    CHECK(every_backend_matches(job_between(system, huge, "hero elf leadership=-1000", rules), 9));
    CHECK(every_backend_matches(job_between(system, "hero elf fearless", huge, rules), 9));
    CHECK(every_backend_matches(job_between(system, huge, huge, rules), 3));
    CHECK(every_backend_matches(
        job_between(system, "hero elf longbow skirmish", "hero orc hold", rules), 2));
  }
}

TEST_CASE("the textbook baseline, written apart, plays the same game" *
          doctest::test_suite("long")) {
  CHECK(for_random_duels(300, [](const Job& job) {
    return worst_fit(sample(job, 20'000), bench::play_by_textbook(job.engagement, 20'000, 1)) >
           implausible;
  }));
}

TEST_CASE("every distribution accounts for every trial") {
  CHECK(for_random_duels(200, [](const Job& job) {
    const Distribution result = sample(job, 999);
    std::vector<double> totals(6);
    for (const double count : result.outcomes.values) totals[0] += count;
    for (const Bin& bin : result.rounds) totals[1] += bin.weight;
    for (std::size_t side = 0; side < 2; ++side) {
      for (const Bin& bin : result.sides.values[side].lost) totals[2 + side] += bin.weight;
      for (const double count : result.sides.values[side].fates.values)
        totals[4 + side] += std::abs(count);
    }
    return result.trials == 999 && totals == std::vector<double>(6, 999);
  }));
}

TEST_CASE("a mirror match is even") {
  CHECK(for_random_duels(200, [](Job job) {
    if (auto* duel = std::get_if<d20::Duel>(&job.engagement)) {
      duel->units[Side::b] = duel->units[Side::a];
      duel->first = First::random;
    } else {
      auto& units = std::get<us3d6::Duel>(job.engagement).units;
      units[Side::b] = units[Side::a];
    }
    const Distribution result = sample(job, 20'000);
    const double a = result.outcomes[Outcome::a_win];
    const double b = result.outcomes[Outcome::b_win];
    return std::abs(a - b) <= 5 * std::sqrt(a + b);
  }));
}

}  // namespace
}  // namespace sandtable::test

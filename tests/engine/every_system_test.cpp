#include <set>

#include <doctest/doctest.h>

#include "engine/replay.hpp"
#include "engine/solver/solver.hpp"
#include "engine/tally/tally.hpp"
#include "experiments/jobs.hpp"
#include "report/transcripts/transcript.hpp"
#include "support/chi_square.hpp"
#include "support/duels.hpp"

// What holds in every system. A new one joins by being in the enum, and fails until it is whole.
namespace sandtable::test {
namespace {

constexpr std::string_view every_kind_of_matchup = R"(
  systems = ["d20", "3d6", "personal"]
  units.guard = { melee = "shield" }
  units.riders = { type = "cavalry", ancestry = "orc" }
  armies.watch.units = ["guard", "guard"]
  armies.raid.units = ["riders", "guard"]
  fighters.knight = { health = 12, ov = 1, dv = 11, damage = "1d8" }
  fighters.thug = { health = 14, ov = 0, dv = 10, damage = "1d6+1" }
  matchups = [{ a = "guard", b = "riders" }, { a = "watch", b = "raid" }, { a = "knight", b = "thug" }]
)";

template <class Check>
void for_every_system(Check check) {
  const Study study = parse_study(every_kind_of_matchup);
  for (const System system : every<System>()) {
    int matchups = 0;
    for (const Matchup& matchup : study.matchups) {
      if (!is_fought_in(system, matchup.between)) continue;
      INFO(name_of(system), ": ", matchup.name);
      check(job_of(study, system, matchup), Trial{study, matchup, system, 0});
      ++matchups;
    }
    CHECK(matchups > 0);
  }
}

TEST_CASE("in every system, each back end counts what the replays show") {
  for_every_system([](const Job& job, const Trial&) {
    constexpr int trials = 150;
    Tally<std::int64_t> tally(stakes_of(job.engagement));
    for (int trial = 0; trial < trials; ++trial) {
      const Ending ending = ending_of(replay(job, trial));
      tally.add(ending.outcome, ending.rounds, ending.left);
    }
    const Distribution replayed = tally.distribution();
    for (const Backend backend : available_backends()) {
      const Distribution sampled = sample(job, trials, {2, backend});
      CHECK(sampled.outcomes == replayed.outcomes);
      CHECK(sampled.rounds == replayed.rounds);
      for (const Side side : every<Side>())
        CHECK(sampled.sides[side].lost == replayed.sides[side].lost);
    }
  });
}

TEST_CASE("in every system, a duel's samples fit its solution") {
  for_every_system([](const Job& job, const Trial& trial) {
    REQUIRE(is_solvable(job.engagement) == (trial.matchup.between != Between::armies));
    if (is_solvable(job.engagement))
      CHECK(worst_fit(sample(job, 20'000), solve(job.engagement)) > implausible);
  });
}

TEST_CASE("in every system, a transcript tells the rounds that were fought") {
  for_every_system([](const Job& job, const Trial& trial) {
    const Replay played = replay(job, trial.number);
    const Transcript told =
        std::visit([&](const auto& fight) { return tell(trial, fight); }, played);
    REQUIRE(!told.events.empty());
    CHECK(told.events.back().round == ending_of(played).rounds);
  });
}

TEST_CASE("no system is played as another") {
  std::set<std::size_t> kinds_of_replay;
  std::size_t matchups = 0;
  for_every_system([&](const Job& job, const Trial&) {
    kinds_of_replay.insert(replay(job, 0).index());
    ++matchups;
  });
  CHECK(kinds_of_replay.size() == matchups);
  CHECK_THROWS_AS(job_between(System::personal, "human", "orc"), std::logic_error);
}

}  // namespace
}  // namespace sandtable::test

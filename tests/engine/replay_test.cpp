#include <algorithm>

#include "engine/replay.hpp"
#include "support/duels.hpp"
#include "support/random_duels.hpp"

namespace sandtable::test {
namespace {

TEST_CASE("the search finds the first trial that a replay of each would" *
          doctest::test_suite("long")) {
  const Job job = job_between(System::d20, "goblin", "regular");
  const auto by_replay = [&](std::int64_t trial) {
    while (ending_of(replay(job, trial)).outcome != Outcome::a_win) ++trial;
    return trial;
  };
  Runner runner({3});
  const std::int64_t first = by_replay(0);
  CHECK(first > 1024);
  CHECK(find_trial(job, Outcome::a_win, 0, 1'000'000, runner) == first);
  CHECK(find_trial(job, Outcome::a_win, first + 1, 1'000'000, runner) == by_replay(first + 1));
  CHECK(!find_trial(job, Outcome::a_win, 0, first, runner));
  CHECK(!find_trial(job, Outcome::mutual, 0, 100'000, runner));
}

TEST_CASE("the last trials within the limit replay as they are sampled") {
  const Job job = job_between(System::d20, "human", "orc");
  Runner runner({});
  for (std::int64_t trial = limits::trials - 20; trial < limits::trials; ++trial) {
    CHECK(find_trial(job, ending_of(replay(job, trial)).outcome, trial, limits::trials, runner) ==
          trial);
  }
}

TEST_CASE("the modifiers that a replay lists add up to the margin that was played") {
  CHECK(for_random_duels(300, [](const Job& job) {
    const Replay played = replay(job, 0);
    const auto* fight = std::get_if<d20::Fight>(&played);
    return fight == nullptr || std::ranges::all_of(fight->events, [](const d20::Event& event) {
             const auto* blow = std::get_if<d20::Exchange>(&event);
             return blow == nullptr || blow->struck.margin == blow->struck.roll +
                                                                  sum_of(blow->modifiers.attack) -
                                                                  sum_of(blow->modifiers.defense);
           });
  }));
}

}  // namespace
}  // namespace sandtable::test

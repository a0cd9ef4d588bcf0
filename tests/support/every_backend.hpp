#pragma once

#include "engine/replay.hpp"
#include "engine/schedule/backends.hpp"
#include "engine/tally/tally.hpp"
#include "support/duels.hpp"

namespace sandtable::test {

/// Replays every trial: turn by turn in plain ints, with no flowchart and no lanes.
inline Distribution one_by_one(const Job& job, std::int64_t trials) {
  Tally<std::int64_t> tally(stakes_of(job.engagement));
  for (std::int64_t trial = 0; trial < trials; ++trial) {
    const Ending ending = ending_of(replay(job, trial));
    tally.add(ending.outcome, ending.rounds, ending.left);
  }
  return tally.distribution();
}

inline bool every_backend_matches(const Job& job, std::int64_t trials) {
  const Distribution expected = one_by_one(job, trials);
  bool same = true;
  for (const Backend backend : available_backends()) {
    same = same && sample(job, trials, {1, backend}) == expected;
  }
  return same;
}

}  // namespace sandtable::test

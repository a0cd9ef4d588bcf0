#pragma once

#include "experiments/odds_finder.hpp"
#include "sandtable/experiments/run.hpp"

namespace sandtable::detail {

/// Fewer trials of a battle leave too few for a probe.
inline constexpr std::int64_t least_trials_to_probe = 500;

/// Tries each stance and each doctrine on each whole army, for about a tenth of the battles that
/// found its `odds`.
Probe probe_tactics(const Study& study, const Bout& bout, const Odds& odds, OddsFinder& finder);

}  // namespace sandtable::detail

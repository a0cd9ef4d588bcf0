#pragma once

#include <string>

#include "sandtable/experiments/run.hpp"
#include "sandtable/report/summary.hpp"
#include "study/schema/resolved.hpp"

// The small print that an answer holds under.

namespace sandtable::detail {

/// "ancestries.orc.health 15 -> 17; ...", cut short after a few.
std::string list_changes(const std::vector<Change>& changes, std::size_t most = 6);

/// A warning for each kind of thing that the run's win rates hide.
void add_caveats(Summary& summary, const Study& study, const SystemResult& result);

/// How the numbers were found, and under which rules.
void add_small_print(Summary& summary, const Study& study, const Work& work);

/// " from distance 10", or nothing in a study for 3d6 alone.
std::string distance_text(const Study& study, int distance);

/// Where a search's armies fought: "on open ground", or on the map or terms of a match-up.
std::string battleground_text(const Study& study, std::optional<std::size_t> matchup,
                              bool plays_maps);

}  // namespace sandtable::detail

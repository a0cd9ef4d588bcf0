#pragma once

#include <cstddef>
#include <span>
#include <string>

#include "sandtable/experiments/run.hpp"
#include "sandtable/report/summary.hpp"
#include "sandtable/study/study.hpp"

namespace sandtable::detail {

/// Why the first does so much better against the second in d20 than in 3d6.
std::string why_systems_differ(const Unit& better_in_d20, const Unit& better_in_3d6);

/// Warns of the match-up on which the systems disagree most, if its clear winner in one is the
/// clear loser in the other. `odds` are those of `bouts_of(study)`.
void add_system_gap(Summary& summary, const Study& study, std::span<const Odds> odds);
void add_system_gap(Summary& summary, const Study& study, const RunResult& run);

}  // namespace sandtable::detail

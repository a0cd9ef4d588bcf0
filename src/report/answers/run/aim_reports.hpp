#pragma once

#include "sandtable/experiments/run.hpp"
#include "sandtable/report/summary.hpp"

namespace sandtable::detail {

/// A row for each pair of aims, and one with no aims for the fight without hit locations.
Table aims_table(const Study& study, const RunResult& run);

void add_aims(Summary& summary, const Study& study, const Aims& aims);

}  // namespace sandtable::detail

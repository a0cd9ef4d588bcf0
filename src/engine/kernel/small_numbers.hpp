#pragma once

#include "engine/kernel/flowchart_tables.hpp"
#include "rules/us3d6/duel.hpp"

// Whether a flowchart can be played in lanes of 8 bits: no sum that the rules make of its numbers
// may leave that range, in any trial.
namespace sandtable::detail {

/// False also for one with ticks or extra dice, or with more steps than such lanes can look up.
bool fits_8_bits(const d20::Flowchart& chart, const FlowchartTables& tables);

bool fits_8_bits(const us3d6::Flowchart& chart);

}  // namespace sandtable::detail

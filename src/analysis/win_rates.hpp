#pragma once

#include <string>
#include <vector>

#include "sandtable/analysis/statistics.hpp"
#include "sandtable/rules/unit.hpp"

namespace sandtable::detail {

/// The names of the numbers that sum up a match-up: the columns of win_rates.csv after `trials`.
const std::vector<std::string>& win_rate_metrics();

/// Those numbers, in the same order.
std::vector<double> win_rates_of(const Distribution& result, const Unit& a, const Unit& b);

}  // namespace sandtable::detail

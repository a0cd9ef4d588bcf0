#pragma once

#include <array>
#include <span>

#include "sandtable/experiments/run.hpp"
#include "sandtable/report/table.hpp"

namespace sandtable::detail {

std::vector<std::string> win_rate_columns();

/// Adds one cell for each of `win_rate_columns()`.
void add_win_rates(Table& table, const Study& study, const MatchupResult& result);

/// Two cells, which are empty without best play.
void add_guarantees(Table& table, const Distribution& result);

Table win_rates_table(const Study& study, std::span<const MatchupResult> results);
Table casualties_table(const Study& study, std::span<const MatchupResult> results);
Table fates_table(const Study& study, std::span<const MatchupResult> results);
Table losses_by_outcome_table(const Study& study, std::span<const MatchupResult> results);
Table rounds_table(const Study& study, std::span<const MatchupResult> results);

}  // namespace sandtable::detail

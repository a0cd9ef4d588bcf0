#pragma once

#include <array>
#include <span>

#include "sandtable/experiments/run.hpp"
#include "sandtable/report/table.hpp"

namespace sandtable::detail {

std::vector<std::string> win_rate_columns();

/// Adds one cell for each of `win_rate_columns()`.
void add_win_rates(Table& table, const Study& study, const FoughtMatchup& result);

/// Two cells of a summary: the share that the side loses if it wins, and if it is beaten.
void add_shares_lost(Table& table, const Study& study, const Matchup& matchup,
                     const Distribution& result, Side side);
/// Two cells, which are empty without best play.
void add_guarantees(Table& table, const Plans& plans);

Table win_rates_table(const Study& study, std::span<const FoughtMatchup> results);
Table casualties_table(const Study& study, std::span<const FoughtMatchup> results);
Table fates_table(const Study& study, std::span<const FoughtMatchup> results);
Table losses_by_outcome_table(const Study& study, std::span<const FoughtMatchup> results);
Table rounds_table(const Study& study, std::span<const FoughtMatchup> results);

}  // namespace sandtable::detail

#include "report/matchup_tables.hpp"

#include "analysis/losses.hpp"
#include "analysis/win_rates.hpp"

namespace sandtable::detail {
namespace {

/// A count of trials, which an exact result lacks.
Cell count_cell(const Distribution& result, double count) {
  return result.is_exact() ? Cell() : Cell(count);
}

/// Calls `add_rows(result, casualties, unit, begin_row)` for each side of each result.
template <class AddRows>
Table by_side(const Study& study, std::span<const MatchupResult> results,
              std::vector<std::string> columns, AddRows add_rows) {
  columns.insert(columns.begin(), {"system", "matchup", "side", "unit"});
  Table table(std::move(columns));
  for (const MatchupResult& result : results) {
    const Matchup& matchup = study.matchups[result.matchup];
    for (const Side side : every<Side>()) {
      const Unit& unit = study.units[matchup.unit(side)];
      add_rows(result.distribution, result.distribution.sides[side], unit, [&]() -> Table& {
        table.add({name_of(result.system), matchup.name, name_of(side), unit.name});
        return table;
      });
    }
  }
  return table;
}

}  // namespace

std::vector<std::string> win_rate_columns() {
  std::vector<std::string> columns{"system", "matchup", "a", "b", "method", "trials"};
  columns.insert(columns.end(), win_rate_metrics().begin(), win_rate_metrics().end());
  return columns;
}

void add_win_rates(Table& table, const Study& study, const MatchupResult& result) {
  const Matchup& matchup = study.matchups[result.matchup];
  const Unit& a = study.units[matchup.a];
  const Unit& b = study.units[matchup.b];
  const Distribution& odds = result.distribution;
  table.add({name_of(result.system), matchup.name, a.name, b.name,
             odds.is_exact() ? "exact" : "sample",
             count_cell(odds, static_cast<double>(odds.trials))});
  for (const double value : win_rates_of(odds, a, b)) table.add({value});
}

Table win_rates_table(const Study& study, std::span<const MatchupResult> results) {
  Table table(win_rate_columns());
  for (const MatchupResult& result : results) add_win_rates(table, study, result);
  return table;
}

Table casualties_table(const Study& study, std::span<const MatchupResult> results) {
  return by_side(
      study, results, {"lost", "lost_share", "troops_lost", "count", "probability"},
      [](const Distribution& result, const Casualties& side, const Unit& unit, auto begin_row) {
        for (const Bin& bin : side.lost) {
          const Loss loss = loss_of(bin.value, side, unit);
          begin_row().add({bin.value, loss.share, loss.troops, count_cell(result, bin.weight),
                           result.chance(bin.weight)});
        }
      });
}

Table fates_table(const Study& study, std::span<const MatchupResult> results) {
  return by_side(
      study, results, {"fate", "count", "probability"},
      [](const Distribution& result, const Casualties& side, const Unit&, auto begin_row) {
        for (const Fate fate : every<Fate>()) {
          begin_row().add({name_of(fate), count_cell(result, side.fates[fate]),
                           result.chance(side.fates[fate])});
        }
      });
}

Table rounds_table(const Study& study, std::span<const MatchupResult> results) {
  Table table({"system", "matchup", "rounds", "count", "probability"});
  for (const auto& [system, matchup, result] : results) {
    for (const Bin& bin : result.rounds) {
      table.add({name_of(system), study.matchups[matchup].name, bin.value,
                 count_cell(result, bin.weight), result.chance(bin.weight)});
    }
  }
  return table;
}

}  // namespace sandtable::detail

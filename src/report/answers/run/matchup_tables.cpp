#include "report/answers/run/matchup_tables.hpp"

#include <cmath>

#include "analysis/losses.hpp"
#include "analysis/measurement.hpp"
#include "report/model/wording.hpp"

namespace sandtable::detail {
namespace {

/// A count of trials, which an exact result lacks.
Cell count_cell(const Distribution& result, double count) {
  return result.is_exact() ? Cell() : Cell(std::llround(count));
}

const std::vector<Metric>& metrics_in_order() {
  static const std::vector<Metric> ordered = [] {
    std::vector<Metric> all;
    for (const std::string& name : metrics().names()) all.push_back(metrics().at(name));
    return all;
  }();
  return ordered;
}

/// Calls `add_rows(result, casualties, unit, begin_row)` for each side of each result.
template <class AddRows>
Table by_side(const Study& study, std::span<const FoughtMatchup> results,
              std::vector<std::string> columns, AddRows add_rows) {
  columns.insert(columns.begin(), {"system", "matchup", "side", "unit"});
  Table table(std::move(columns));
  for (const FoughtMatchup& result : results) {
    const Matchup& matchup = study.matchups[result.matchup];
    for (const Side side : every<Side>()) {
      const Contender unit = contender(study, matchup, side);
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
  std::vector<std::string> columns{"system", "matchup", "a", "b", "method"};
  columns.insert(columns.end(), metrics().names().begin(), metrics().names().end());
  return columns;
}

void add_win_rates(Table& table, const Study& study, const FoughtMatchup& result) {
  const Matchup& matchup = study.matchups[result.matchup];
  const bool is_exact = result.distribution.is_exact();
  table.add({name_of(result.system), matchup.name, contender(study, matchup, Side::a).name,
             contender(study, matchup, Side::b).name,
             name_of(is_exact ? Method::exact : Method::sample)});
  const Measurement measurement(study, matchup, result.distribution);
  for (const Metric& metric : metrics_in_order()) {
    const double value = measurement.value(metric);
    table.add({metric.kind == Metric::Kind::trials ? count_cell(result.distribution, value)
               : metric.is_whole()                 ? Cell(std::llround(value))
                                                   : Cell(value)});
  }
}

void add_shares_lost(Table& table, const Study& study, const Matchup& matchup,
                     const Distribution& result, Side side) {
  for (const Outcome outcome : {win_for(side), win_for(enemy_of(side))})
    table.add({result.outcomes[outcome] > 0
                   ? percent_figure(mean_loss_in(outcome, study, matchup, result, side).share, 0)
                   : Figure{}});
}

void add_guarantees(Table& table, const Plans& plans) {
  for (const Side side : every<Side>())
    table.add({plans ? Cell((*plans)[side].guarantee) : Cell()});
}

Table win_rates_table(const Study& study, std::span<const FoughtMatchup> results) {
  std::vector<std::string> columns = win_rate_columns();
  columns.insert(columns.end(), {"a_guarantee", "b_guarantee"});
  Table table(std::move(columns));
  for (const FoughtMatchup& result : results) {
    add_win_rates(table, study, result);
    add_guarantees(table, result.plans);
  }
  return table;
}

Table casualties_table(const Study& study, std::span<const FoughtMatchup> results) {
  return by_side(study, results, {"lost", "lost_share", "troops_lost", "count", "probability"},
                 [](const Distribution& result, const Casualties& side, const Contender& unit,
                    auto begin_row) {
                   for (const Bin& bin : side.lost) {
                     const Loss loss = loss_of(bin.value, side, unit);
                     // How many troops an army has lost depends on which units took the damage.
                     begin_row().add({bin.value, loss.share, result.battle ? Cell() : loss.troops,
                                      count_cell(result, bin.weight), result.chance(bin.weight)});
                   }
                 });
}

Table fates_table(const Study& study, std::span<const FoughtMatchup> results) {
  return by_side(
      study, results, {"fate", "count", "probability"},
      [](const Distribution& result, const Casualties& side, const Contender&, auto begin_row) {
        for (const Fate fate : every<Fate>()) {
          begin_row().add({name_of(fate), count_cell(result, side.fates[fate]),
                           result.chance(side.fates[fate])});
        }
      });
}

Table losses_by_outcome_table(const Study& study, std::span<const FoughtMatchup> results) {
  Table table({"system", "matchup", "side", "unit", "result", "count", "probability", "mean_lost",
               "mean_lost_share", "mean_troops_lost", "mean_gold_lost"});
  for (const MatchupResult& entry : results) {
    const auto& [system, index, result] = entry;
    const Matchup& matchup = study.matchups[index];
    for (const Side side : every<Side>()) {
      const std::array<std::pair<Outcome, std::string_view>, 4> endings{
          {{win_for(side), "won"},
           {win_for(enemy_of(side)), "beaten"},
           {Outcome::mutual, name_of(Outcome::mutual)},
           {Outcome::stalemate, name_of(Outcome::stalemate)}}};
      for (const auto& [outcome, word] : endings) {
        if (result.outcomes[outcome] == 0) continue;
        const Loss loss = mean_loss_in(outcome, study, matchup, result, side);
        table.add({name_of(system), matchup.name, name_of(side),
                   contender(study, matchup, side).name, word,
                   count_cell(result, result.outcomes[outcome]), result.chance(outcome),
                   loss.amount, loss.share, loss.troops, loss.gold});
      }
    }
  }
  return table;
}

Table rounds_table(const Study& study, std::span<const FoughtMatchup> results) {
  Table table({"system", "matchup", "rounds", "count", "probability"});
  for (const MatchupResult& entry : results) {
    const auto& [system, matchup, result] = entry;
    for (const Bin& bin : result.rounds) {
      table.add({name_of(system), study.matchups[matchup].name, bin.value,
                 count_cell(result, bin.weight), result.chance(bin.weight)});
    }
  }
  return table;
}

}  // namespace sandtable::detail

#include "report/answers/run/run_summary.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>

#include "analysis/losses.hpp"
#include "base/text.hpp"
#include "report/answers/run/aim_reports.hpp"
#include "report/answers/run/battle_reports.hpp"
#include "report/answers/run/matchup_tables.hpp"
#include "report/answers/run/plan_reports.hpp"
#include "report/answers/small_print.hpp"
#include "report/answers/system_gap.hpp"
#include "report/model/wording.hpp"
#include "study/contenders.hpp"

namespace sandtable::detail {
namespace {

constexpr std::size_t most_told_in_full = 3;
constexpr std::size_t most_units_listed = 24;

/// A share is printed to a tenth of a point, and would mislead if it were known this poorly.
bool is_rough(const Odds& odds) {
  constexpr double widest_unsaid = 0.01;
  return std::ranges::any_of(odds.chance.values, [&](double chance) {
    const Interval interval = wilson(chance, odds.trials);
    return interval.high - interval.low > widest_unsaid;
  });
}

/// A row for each side.
void add_matchups(Summary& summary, const Study& study, const SystemResult& of,
                  std::span<const FoughtMatchup> firsts) {
  const bool has_intervals = std::ranges::any_of(of.odds, is_rough);
  std::vector<Outcome> draws{Outcome::mutual, Outcome::stalemate};
  std::erase_if(draws, [&](Outcome draw) {
    return std::ranges::none_of(of.odds, [&](const Odds& odds) { return odds.chance[draw] > 0; });
  });
  std::vector<std::string> columns{"match-up", "side", "wins"};
  if (has_intervals) columns.emplace_back("95% interval");
  for (const Outcome draw : draws) columns.emplace_back(name_of(draw));
  columns.insert(
      columns.end(),
      {fmt::format("{} lost if it wins", facts_of(of.system).what_is_lost()), "if beaten"});

  Table table(std::move(columns));
  for (const FoughtMatchup& fought : firsts) {
    const Matchup& matchup = study.matchups[fought.matchup];
    const Distribution& result = fought.distribution;
    for (const Side side : every<Side>()) {
      const double wins = result.chance(win_for(side));
      table.add({side == Side::a ? matchup.name : "", side_name(study, matchup, side),
                 percent_figure(wins)});
      if (has_intervals)
        table.add(
            {result.is_exact() ? Figure{"exact"} : interval_figure(wilson(wins, result.trials))});
      for (const Outcome draw : draws) table.add({percent_figure(result.chance(draw))});
      add_shares_lost(table, study, matchup, result, side);
    }
  }
  add_table(summary, std::move(table));
  if (const auto unlisted = std::ranges::count_if(of.odds, &Odds::is_fought) - std::ssize(firsts);
      unlisted > 0)
    add_line(summary, Tone::aside, "The other {} are in win_rates.csv.", with_commas(unlisted));
}

void add_firsts(Summary& summary, const Study& study, std::span<const FoughtMatchup> firsts) {
  constexpr std::size_t most_plans_told = 6;
  const auto battles = static_cast<std::size_t>(
      std::ranges::count(study.matchups, Between::armies, &Matchup::between));
  for (const FoughtMatchup& fought : firsts) {
    if (fought.distribution.battle && battles <= most_told_in_full)
      add_battle(summary, study, fought);
  }
  if (battles > most_told_in_full && !facts_of(firsts.front().system).is_for_fighters)
    add_line(summary, Tone::aside,
             "battle_units.csv has what each unit of the {} battles deals and loses.", battles);
  if (study.matchups.size() <= most_plans_told) {
    for (const FoughtMatchup& fought : firsts) add_plans(summary, study, fought);
  } else if (std::ranges::any_of(
                 firsts, [](const FoughtMatchup& fought) { return fought.plans.has_value(); })) {
    add_line(summary, Tone::plain, "Both sides play their best. plans.csv has their plans.");
  }
}

void add_ranking(Summary& summary, const Study& study, const RunResult& run) {
  const std::vector<UnitCalibration>& first = run.systems.front().calibration.units;
  std::vector<std::size_t> order(first.size());
  std::iota(order.begin(), order.end(), 0);
  std::erase_if(order, [&](std::size_t unit) { return !first[unit].strength; });
  std::ranges::stable_sort(order, std::greater(),
                           [&](std::size_t unit) { return first[unit].strength; });

  std::vector<std::string> columns{"unit", "cost", "rating"};
  for (const SystemResult& result : run.systems) {
    for (const char* measure : {"score", "plays like"})
      columns.push_back(fmt::format("{} {}", name_of(result.system), measure));
  }
  constexpr std::size_t each_end = most_units_listed / 2;
  Summary::Excerpt ends{
      {},
      columns.size(),
      fmt::format(
          "These are the {0} strongest and the {0} weakest of {1}. calibration.csv has them all.",
          each_end, with_commas(std::ssize(order)))};
  Table table(std::move(columns));
  for (const std::size_t number : order) {
    if (table.rows() < each_end || table.rows() + each_end >= order.size())
      ends.rows.push_back(table.rows());
    const Contender unit = contender(study, number);
    table.add({unit.name, Figure{with_commas(unit.cost)}, unit.rating});
    for (const SystemResult& result : run.systems) {
      const UnitCalibration& fit = result.calibration.units[number];
      table.add({percent_figure(fit.mean_score.value_or(0)), rounded(fit.implied_rating, 1)});
    }
  }
  summary.blocks.push_back({.content = std::move(table), .excerpt = std::move(ends)});
}

std::string verdict_of(const Study& study, const SystemResult& result) {
  const std::vector<UnitCalibration>& units = result.calibration.units;
  std::vector<std::size_t> fitted;
  for (std::size_t unit = 0; unit < units.size(); ++unit) {
    if (units[unit].strength) fitted.push_back(unit);
  }
  const auto fought = std::ranges::count_if(result.odds, &Odds::is_fought);
  if (fought > 1 && result.calibration.groups == 1 && !fitted.empty()) {
    const auto [weakest, strongest] =
        std::ranges::minmax(fitted, {}, [&](std::size_t unit) { return units[unit].strength; });
    return fmt::format("{} does best, and {} worst", contender(study, strongest).name,
                       contender(study, weakest).name);
  }
  const auto odds = std::ranges::min_element(result.odds, {}, [&](const Odds& one) {
    const bool is_battle =
        study.matchups[static_cast<std::size_t>(&one - result.odds.data())].between ==
        Between::armies;
    return std::tuple(!one.is_fought(), !is_battle, std::abs(score(one) - 0.5));
  });
  const Matchup& matchup = study.matchups[static_cast<std::size_t>(odds - result.odds.begin())];
  const Side ahead = score(*odds) >= 0.5 ? Side::a : Side::b;
  return fmt::format(
      "{}{} wins {} of the time, and {} {}",
      fought > 1 ? fmt::format("the closest {} is {}: ",
                               matchup.between == Between::armies ? "battle" : "match-up",
                               in_quotes(matchup.name))
                 : "",
      side_name(study, matchup, ahead), percent(odds->chance[win_for(ahead)]),
      side_name(study, matchup, enemy_of(ahead)), percent(odds->chance[win_for(enemy_of(ahead))]));
}

void add_calibration(Summary& summary, const Study& study, const Calibration& fit) {
  constexpr int fewest_that_tell = 4;
  const auto by_residual = [](const UnitCalibration& unit) { return unit.residual.value_or(0); };
  const auto is_rated = [](const UnitCalibration& unit) { return unit.residual.has_value(); };
  const auto [over, under] = std::ranges::minmax_element(fit.units, {}, by_residual);
  if (std::ranges::count_if(fit.units, is_rated) < fewest_that_tell || !fit.rank_correlation)
    return;
  if (fit.log_odds_per_rating < 0)
    return add_line(summary, Tone::plain,
                    "The book's rating misleads here: strength falls as it rises.");
  add_line(summary, Tone::plain,
           "The book's rating backs the loser in {} of match-ups between unequal ratings.",
           percent(fit.upset_share.value_or(0), 0));
  const auto name = [&](auto unit) {
    return contender(study, static_cast<std::size_t>(unit - fit.units.begin())).name;
  };
  add_line(summary, Tone::plain,
           "It most underrates {} (by {:.1f}), and most overrates {} (by {:.1f}).", name(under),
           by_residual(*under), name(over), std::abs(by_residual(*over)));
}

}  // namespace

Summary run_summary(const Study& study, const RunResult& run,
                    std::span<const FoughtMatchup> firsts) {
  // Scores earned against different opponents cannot be ranked.
  const bool ranks =
      study.matchups.size() > most_matchups_listed && run.systems.front().calibration.groups == 1 &&
      std::ranges::count(study.matchups, study.matchups.front().between, &Matchup::between) ==
          std::ssize(study.matchups);
  Summary summary;
  for (const SystemResult& result : run.systems) {
    const auto is_of_it = [&](const FoughtMatchup& fought) {
      return fought.system == result.system;
    };
    const std::span own(std::ranges::find_if(firsts, is_of_it),
                        static_cast<std::size_t>(std::ranges::count_if(firsts, is_of_it)));
    add_line(summary, Tone::heading, "In {}, {}.", facts_of(result.system).title,
             verdict_of(study, result));
    if (ranks && &result == run.systems.data()) add_ranking(summary, study, run);
    for_text_alone(summary, [&] {
      if (!ranks) add_matchups(summary, study, result, own);
      add_firsts(summary, study, own);
    });
    add_probes(summary, study, result);
    if (!facts_of(result.system).is_for_fighters)
      add_calibration(summary, study, result.calibration);
    add_caveats(summary, study, result);
  }
  for_text_alone(summary, [&] {
    for (const Aims& aims : std::span(run.aims).first(std::min(run.aims.size(), most_told_in_full)))
      add_aims(summary, study, aims);
    if (run.aims.size() > most_told_in_full)
      add_line(summary, Tone::aside, "The other match-ups' aims are in aims.csv.");
  });

  add_gap(summary);
  add_system_gap(summary, study, run);
  if (std::ranges::any_of(run.systems,
                          [](const SystemResult& result) { return !result.probes.empty(); }))
    add_advice(summary, "To have both sides choose their tactics, give --play=best.");
  if (ranks)
    add_line(summary, Tone::aside,
             "\"Rating\" is the book's strength rating, and \"plays like\" the rating that the "
             "results earn.");
  add_play(summary, study);
  add_small_print(summary, study, run.work);
  return summary;
}

}  // namespace sandtable::detail

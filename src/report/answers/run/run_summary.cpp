#include "report/answers/run/run_summary.hpp"

#include <algorithm>
#include <numeric>

#include "analysis/losses.hpp"
#include "base/text.hpp"
#include "report/answers/run/aim_reports.hpp"
#include "report/answers/run/battle_reports.hpp"
#include "report/answers/run/plan_reports.hpp"
#include "report/answers/small_print.hpp"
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

void add_matchups(Summary& summary, const Study& study, const SystemResult& result) {
  const bool has_intervals = std::ranges::any_of(result.odds, is_rough);
  std::vector<std::string> columns{"match-up", "a wins",    "b wins",
                                   "mutual",   "stalemate", "favourite"};
  if (has_intervals) columns.insert(columns.begin() + 2, "95% interval");
  Table table(std::move(columns));
  std::int64_t unlisted = 0;
  for (std::size_t i = 0; i < result.odds.size(); ++i) {
    const Odds& odds = result.odds[i];
    if (!odds.is_fought() || (table.rows() == most_matchups_listed && ++unlisted > 0)) continue;
    const Matchup& matchup = study.matchups[i];
    table.add({matchup.name});
    for (const Outcome outcome : every<Outcome>()) {
      table.add({percent_figure(odds.chance[outcome])});
      if (has_intervals && outcome == Outcome::a_win)
        table.add({odds.trials > 0 ? interval_figure(wilson(odds.chance[outcome], odds.trials))
                                   : Figure{"exact"}});
    }
    const std::optional<Side> side = favourite(odds);
    table.add({side ? Cell(contender(study, matchup, *side).name) : "even"});
  }
  summary.blocks.emplace_back(std::move(table));
  if (unlisted > 0)
    add_line(summary, Tone::aside, "The other {} are in win_rates.csv.", with_commas(unlisted));
}

void add_losses(Summary& summary, const Study& study, System system,
                std::span<const MatchupResult> results) {
  Table table({fmt::format("{} lost", facts_of(system).what_is_lost()), "a if it wins",
               "a if beaten", "b if it wins", "b if beaten"});
  for (const auto& [fought_in, index, result] : results) {
    if (fought_in != system) continue;
    table.add({study.matchups[index].name});
    for (const Side side : every<Side>()) {
      for (const Outcome outcome : {win_for(side), win_for(enemy_of(side))}) {
        table.add(
            {result.outcomes[outcome] > 0
                 ? Cell(percent_figure(
                       mean_loss_in(outcome, study, study.matchups[index], result, side).share, 0))
                 : Cell()});
      }
    }
  }
  if (table.rows() > 0) summary.blocks.emplace_back(std::move(table));
}

void add_all_plans(Summary& summary, const Study& study, System system,
                   std::span<const MatchupResult> firsts) {
  constexpr std::size_t most_plans_told = 6;
  const auto has_plans = [&](const MatchupResult& result) {
    return result.system == system && result.distribution.plans;
  };
  if (study.matchups.size() <= most_plans_told) {
    for (const MatchupResult& result : firsts) {
      if (has_plans(result)) add_plans(summary, study, result);
    }
  } else if (std::ranges::any_of(firsts, has_plans)) {
    add_line(summary, Tone::plain,
             "Both sides play their best. plans.csv has their plans, and win_rates.csv what those "
             "secure.");
  }
}

void add_firsts(Summary& summary, const Study& study, System system,
                std::span<const MatchupResult> firsts) {
  if (study.matchups.size() <= most_matchups_listed) add_losses(summary, study, system, firsts);
  for (const MatchupResult& battle : firsts) {
    if (battle.distribution.battle && battle.system == system &&
        study.matchups.size() <= most_told_in_full)
      add_battle(summary, study, battle);
  }
  add_all_plans(summary, study, system, firsts);
}

void add_ranking(Summary& summary, const Study& study, const RunResult& run, Length length) {
  const std::vector<UnitCalibration>& first = run.systems.front().calibration.units;
  std::vector<std::size_t> order(first.size());
  std::iota(order.begin(), order.end(), 0);
  std::erase_if(order, [&](std::size_t unit) { return !first[unit].strength; });
  std::ranges::stable_sort(order, std::greater(),
                           [&](std::size_t unit) { return first[unit].strength; });

  std::vector<std::string> columns{"unit", "cost", "rating"};
  for (const SystemResult& result : run.systems) {
    columns.insert(columns.end(), {fmt::format("{} score", name_of(result.system)),
                                   length == Length::brief
                                       ? "plays like"
                                       : fmt::format("{} plays like", name_of(result.system))});
  }
  Table table(std::move(columns));
  constexpr std::size_t each_end = most_units_listed / 2;
  for (std::size_t place = 0; place < order.size(); ++place) {
    if (place == each_end && order.size() > rows_told(length, most_units_listed, order.size())) {
      table.add({fmt::format("({} more)", order.size() - most_units_listed)});
      for (std::size_t i = 1; i < table.columns().size(); ++i) table.add({Cell()});
      place = order.size() - each_end;
    }
    const Contender unit = contender(study, order[place]);
    table.add({unit.name, Figure{with_commas(unit.cost)}, unit.rating});
    for (const SystemResult& result : run.systems) {
      const UnitCalibration& fit = result.calibration.units[order[place]];
      table.add({percent_figure(fit.mean_score.value_or(0)), rounded(fit.implied_rating, 1)});
    }
  }
  summary.blocks.emplace_back(std::move(table));
}

void add_verdict(Summary& summary, const Study& study, const SystemResult& result) {
  if (std::ranges::count_if(result.odds, &Odds::is_fought) == 1) {
    const auto odds = std::ranges::find_if(result.odds, &Odds::is_fought);
    const Matchup& matchup = study.matchups[static_cast<std::size_t>(odds - result.odds.begin())];
    const Side ahead = score(*odds) >= 0.5 ? Side::a : Side::b;
    return add_line(summary, Tone::plain, "{} wins {} of the time, and {} {}.",
                    contender(study, matchup, ahead).name, percent(odds->chance[win_for(ahead)]),
                    contender(study, matchup, enemy_of(ahead)).name,
                    percent(odds->chance[win_for(enemy_of(ahead))]));
  }
  const std::vector<UnitCalibration>& units = result.calibration.units;
  std::vector<std::size_t> fitted;
  for (std::size_t unit = 0; unit < units.size(); ++unit) {
    if (units[unit].strength) fitted.push_back(unit);
  }
  if (result.calibration.groups != 1 || fitted.empty()) return;
  const auto [weakest, strongest] =
      std::ranges::minmax(fitted, {}, [&](std::size_t unit) { return units[unit].strength; });
  add_line(summary, Tone::plain, "{} does best, and {} worst.", contender(study, strongest).name,
           contender(study, weakest).name);
}

void add_calibration(Summary& summary, const Study& study, const Calibration& fit) {
  const auto by_residual = [](const UnitCalibration& unit) { return unit.residual.value_or(0); };
  const auto [over, under] = std::ranges::minmax_element(fit.units, {}, by_residual);
  if (!over->residual || !under->residual || !fit.rank_correlation) {
    const auto noted = std::ranges::find_if(
        fit.units, [](const UnitCalibration& unit) { return unit.group && !unit.note.empty(); });
    if (noted != fit.units.end())
      add_line(summary, Tone::aside, "Calibration has {}.", noted->note);
    return;
  }
  if (fit.log_odds_per_rating < 0) {
    return add_line(summary, Tone::plain, "The rating misleads here: strength falls as it rises.");
  }
  add_line(summary, Tone::plain,
           "The higher-rated side is upset in {} of uneven match-ups; rank correlation {:.2f}.",
           percent(fit.upset_share.value_or(0), 0), *fit.rank_correlation);
  const auto name = [&](auto unit) {
    return contender(study, static_cast<std::size_t>(unit - fit.units.begin())).name;
  };
  add_line(summary, Tone::plain,
           "Most underrated: {} ({:+.1f} points). Most overrated: {} ({:+.1f}).", name(under),
           by_residual(*under), name(over), by_residual(*over));
}

}  // namespace

Summary run_summary(const Study& study, const RunResult& run, std::span<const MatchupResult> firsts,
                    Length length) {
  // Scores earned against different opponents cannot be ranked.
  const bool ranks =
      study.matchups.size() > most_matchups_listed && run.systems.front().calibration.groups == 1 &&
      std::ranges::count(study.matchups, study.matchups.front().between, &Matchup::between) ==
          std::ssize(study.matchups);
  Summary summary;
  if (ranks) {
    add_line(summary, Tone::heading, "{} in {}, strongest first",
             count_of(std::ranges::count(run.systems.front().calibration.units, std::optional(1),
                                         &UnitCalibration::group),
                      study.matchups.front().between == Between::units ? "unit" : "contender"),
             count_of(std::ssize(study.matchups), "match-up"));
    add_ranking(summary, study, run, length);
  }
  for (const SystemResult& result : run.systems) {
    add_line(summary, Tone::heading, "{}", name_of(result.system));
    add_verdict(summary, study, result);
    if (length == Length::brief && !ranks) add_matchups(summary, study, result);
    if (length == Length::brief) add_firsts(summary, study, result.system, firsts);
    add_probes(summary, study, result);
    if (!facts_of(result.system).is_for_fighters &&
        (length == Length::brief || study.matchups.size() > 1))
      add_calibration(summary, study, result.calibration);
    add_caveats(summary, study, result);
  }
  if (length == Length::brief) {
    for (const Aims& aims : std::span(run.aims).first(std::min(run.aims.size(), most_told_in_full)))
      add_aims(summary, study, aims);
    if (run.aims.size() > most_told_in_full)
      add_line(summary, Tone::aside, "The other match-ups' aims are in aims.csv.");
  }
  add_gap(summary);
  if (ranks) {
    add_line(summary, Tone::aside,
             "A score counts a win 1 and a draw 1/2. \"Plays like\" is the rating that a unit's "
             "results earn.");
  }
  add_play(summary, study);
  add_small_print(summary, study, run.work);
  return summary;
}

}  // namespace sandtable::detail

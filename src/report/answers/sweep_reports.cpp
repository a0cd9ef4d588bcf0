#include "report/answers/sweep_reports.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "report/answers/run/matchup_tables.hpp"
#include "report/answers/small_print.hpp"
#include "report/model/wording.hpp"
#include "sandtable/experiments/sweep_findings.hpp"

namespace sandtable::detail {
namespace {

constexpr std::size_t most_points_shown = 12;

const std::string& value_at(const SweepPlan& plan, std::size_t point, std::size_t axis) {
  return plan.axes[axis].values[plan.points[point][axis]];
}

// As text, a negative number would be guarded against being read as a formula.
void add_value(Table& table, const std::string& value) {
  const std::optional<Decimal> number = Decimal::parse(value);
  table.add({number ? Cell(Figure{number->to_string(), number->to_double()}) : Cell(value)});
}

class SweepTeller {
 public:
  SweepTeller(const SweepResult& sweep, bool is_of_rulings)
      : sweep_(sweep),
        plan_(sweep.plan),
        bouts_(bouts_of(sweep.study)),
        is_of_rulings_(is_of_rulings),
        crossings_(crossings_of(sweep)),
        effects_(effects_of(sweep)) {}

  [[nodiscard]] Answer answer() const {
    Answer answer{{},
                  {{"sweep_crossings", crossings_table()}, {"sweep_effects", effects_table()}},
                  {},
                  sweep_.work};
    if (!is_of_rulings_) answer.page.tables.emplace("curves", curves_table());
    Summary& summary = answer.summary;
    const PointEffect& largest = effects_.front();
    if (largest.largest_shift > 0) {
      const Odds& moved = sweep_.points[largest.point][largest.most_moved_cell].odds;
      add_line(summary, Tone::heading,
               "The largest shift is at {}: in {}, a's score goes from {} to {}.",
               label(largest.point), place(largest.most_moved_cell),
               percent(score(sweep_.as_written[largest.most_moved_cell])), percent(score(moved)));
    } else {
      add_line(summary, Tone::heading, "No score moves from the study as written.");
    }
    is_of_rulings_ ? tell_rulings(summary) : tell_grid(summary);
    add_gap(summary);
    add_small_print(summary, sweep_.study, sweep_.work);
    return answer;
  }

 private:
  [[nodiscard]] std::string_view system_of(std::size_t cell) const {
    return name_of(bouts_[cell].system);
  }
  [[nodiscard]] const std::string& matchup_of(std::size_t cell) const {
    return sweep_.study.matchups[bouts_[cell].matchup].name;
  }
  [[nodiscard]] std::string place(std::size_t cell) const {
    return fmt::format("{} {}", system_of(cell), in_quotes(matchup_of(cell)));
  }

  /// The settings that make a point, but for one axis.
  [[nodiscard]] std::string label(std::size_t point, std::optional<std::size_t> but = {}) const {
    std::vector<std::string> settings;
    for (std::size_t axis = 0; axis < plan_.axes.size(); ++axis) {
      if (axis == but || (is_of_rulings_ && plan_.points[point][axis] == 0)) continue;
      settings.push_back(plan_.axes[axis].key + '=' + value_at(plan_, point, axis));
    }
    return join(settings, ", ");
  }

  [[nodiscard]] double score_at(std::size_t point, std::size_t cell) const {
    return score(sweep_.points[point][cell].odds);
  }

  [[nodiscard]] Table crossings_table() const {
    Table table({"system", "matchup", "key", "from", "to", "from_score", "to_score", "other_keys"});
    for (const auto& [cell, axis, from, to] : crossings_) {
      table.add({system_of(cell), matchup_of(cell), plan_.axes[axis].key});
      for (const std::size_t point : {from, to}) add_value(table, value_at(plan_, point, axis));
      table.add({score_at(from, cell), score_at(to, cell), label(from, axis)});
    }
    return table;
  }

  [[nodiscard]] Table effects_table() const {
    Table table({"settings", "largest_shift", "mean_shift", "reversals", "system", "matchup"});
    for (const auto& [point, cell, largest, mean, reversals] : effects_) {
      table.add({label(point), largest, mean, reversals, largest > 0 ? system_of(cell) : "",
                 largest > 0 ? matchup_of(cell) : ""});
    }
    return table;
  }

  /// The match-ups that move most, along the axis with the most values.
  [[nodiscard]] Table curves_table() const {
    constexpr std::size_t most_curves = 7;
    std::vector<std::pair<double, std::size_t>> moves;
    for (std::size_t cell = 0; cell < sweep_.as_written.size(); ++cell) {
      double most = 0;
      for (const std::vector<SweepCell>& cells : sweep_.points)
        most = std::max(most, std::abs(cells[cell].delta.value));
      moves.emplace_back(-most, cell);
    }
    std::ranges::sort(moves);
    const auto longest = std::ranges::max_element(
        plan_.axes, {}, [](const Axis& axis) { return axis.values.size(); });
    const auto axis = static_cast<std::size_t>(longest - plan_.axes.begin());

    Table table({"matchup", "matchups", "key", "value", "others", "score", "low", "high"});
    for (const auto& [move, cell] : std::span(moves).first(std::min(most_curves, moves.size()))) {
      for (std::size_t point = 0; point < plan_.points.size(); ++point) {
        const Estimate score = mean_score({&sweep_.points[point][cell].odds, 1});
        table.add(
            {fmt::format("{}: {}", system_of(cell), matchup_of(cell)), moves.size(), longest->key});
        add_value(table, value_at(plan_, point, axis));
        table.add({label(point, axis), score.value, score_interval(score).low,
                   score_interval(score).high});
      }
    }
    return table;
  }

  void tell_rulings(Summary& summary) const {
    const auto reversing = std::ranges::count_if(
        effects_, [](const PointEffect& effect) { return effect.reversals > 0; });
    add_line(summary, Tone::plain, "{} of the {} changes would change some match-up's favourite.",
             reversing, effects_.size());
    Table table({"if instead", "largest shift", "mean shift", "favourites changed", "most in"});
    constexpr std::size_t most_listed = 24;
    for (const auto& [point, cell, largest, mean, reversals] :
         std::span(effects_).first(std::min(most_listed, effects_.size()))) {
      table.add({label(point), rounded(100 * largest, 2), rounded(100 * mean, 2), reversals,
                 largest > 0 ? place(cell) : "changes nothing"});
    }
    summary.blocks.emplace_back(std::move(table));
    add_line(summary, Tone::aside, "Shifts are in points of score.{}",
             effects_.size() > most_listed ? fmt::format(" The other {} are in sweep_effects.csv.",
                                                         effects_.size() - most_listed)
                                           : "");
  }

  void tell_crossings(Summary& summary) const {
    constexpr std::size_t most_told = 6;
    if (crossings_.empty())
      add_line(summary, Tone::plain, "No score crosses 1/2 between these values.");
    for (const auto& [cell, axis, from, to] :
         std::span(crossings_).first(std::min(most_told, crossings_.size()))) {
      add_line(summary, Tone::plain, "{} crosses 1/2 between {}={} and {} ({} to {}){}.",
               place(cell), plan_.axes[axis].key, value_at(plan_, from, axis),
               value_at(plan_, to, axis), percent(score_at(from, cell)),
               percent(score_at(to, cell)),
               plan_.axes.size() > 1 ? ", at " + label(from, axis) : "");
    }
    if (crossings_.size() > most_told)
      add_line(summary, Tone::plain, "sweep_crossings.csv has all {} crossings.",
               crossings_.size());
  }

  void tell_grid(Summary& summary) const {
    tell_crossings(summary);
    for (const std::size_t axis : idle_axes_of(sweep_))
      add_line(summary, Tone::warning, "{} changes nothing in any match-up's odds.",
               plan_.axes[axis].key);

    const std::size_t cell = effects_.front().most_moved_cell;
    std::vector<std::string> columns;
    for (const Axis& axis : plan_.axes) columns.push_back(axis.key);
    columns.insert(columns.end(), {"a wins", "a's score", "change in points"});
    Table table(std::move(columns));
    for (std::size_t point = 0; point < std::min(most_points_shown, plan_.points.size()); ++point) {
      const auto& [odds, delta] = sweep_.points[point][cell];
      for (std::size_t axis = 0; axis < plan_.axes.size(); ++axis)
        add_value(table, value_at(plan_, point, axis));
      table.add({percent_figure(odds.chance[Outcome::a_win], 2), percent_figure(score(odds), 2),
                 Figure{fmt::format(
                     "{:+.2f}{}", 100 * delta.value,
                     delta.error > 0 ? fmt::format(" +- {:.2f}", 100 * z_95 * delta.error) : "")}});
    }
    add_line(
        summary, Tone::heading, "{}{}", place(cell),
        plan_.points.size() > most_points_shown
            ? fmt::format(", the first {} of {} points", most_points_shown, plan_.points.size())
            : "");
    summary.blocks.emplace_back(std::move(table));
  }

  const SweepResult& sweep_;
  const SweepPlan& plan_;
  std::vector<Bout> bouts_;
  bool is_of_rulings_;
  std::vector<Crossing> crossings_;
  std::vector<PointEffect> effects_;
};

}  // namespace

Table sweep_rows(const SweepPlan& plan, std::size_t point, const Study& study,
                 std::span<const MatchupResult> results, std::span<const SweepCell> cells) {
  std::vector<std::string> columns;
  for (const Axis& axis : plan.axes) columns.push_back(axis.key);
  for (std::string& column : win_rate_columns()) columns.push_back(std::move(column));
  columns.insert(columns.end(),
                 {"delta_score", "delta_low", "delta_high", "a_guarantee", "b_guarantee"});
  Table table(std::move(columns));
  for (std::size_t i = 0; i < results.size(); ++i) {
    for (std::size_t axis = 0; axis < plan.axes.size(); ++axis)
      add_value(table, value_at(plan, point, axis));
    add_win_rates(table, study, results[i]);
    table.add(
        {cells[i].delta.value, cells[i].delta.interval().low, cells[i].delta.interval().high});
    add_guarantees(table, results[i].distribution);
  }
  return table;
}

Answer sweep_answer(const SweepResult& sweep, bool is_of_rulings) {
  return SweepTeller(sweep, is_of_rulings).answer();
}

}  // namespace sandtable::detail

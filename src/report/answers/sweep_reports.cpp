#include "report/answers/sweep_reports.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "base/text.hpp"
#include "report/answers/run/matchup_tables.hpp"
#include "report/answers/small_print.hpp"
#include "report/answers/system_gap.hpp"
#include "report/model/wording.hpp"
#include "sandtable/experiments/sweep_findings.hpp"
#include "study/contenders.hpp"

namespace sandtable::detail {
namespace {

constexpr std::size_t most_points_shown = 12;
constexpr std::size_t most_matchups_shown = 4;
constexpr std::size_t most_curves = 12;
constexpr std::size_t most_crossings_told = 6;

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
    Answer answer{summary(),
                  {{"sweep_crossings", crossings_table()}, {"sweep_effects", effects_table()}},
                  {},
                  sweep_.work};
    if (!is_of_rulings_) answer.page.tables.emplace("curves", curves_table());
    return answer;
  }

 private:
  [[nodiscard]] Summary summary() const {
    Summary summary;
    const PointEffect& largest = effects_.front();
    if (largest.largest_shift > 0) {
      const Odds& moved = sweep_.points[largest.point][largest.most_moved_cell].odds;
      add_line(summary, Tone::heading,
               "The largest shift is at {}: in {}, the score of {} goes from {} to {}.",
               label(largest.point), place(largest.most_moved_cell),
               name_in(largest.most_moved_cell),
               percent(score(sweep_.as_written[largest.most_moved_cell])), percent(score(moved)));
    } else {
      add_line(summary, Tone::heading, "No score moves from the study as written.");
    }
    is_of_rulings_ ? tell_rulings(summary) : tell_grid(summary);
    add_gap(summary);
    add_system_gap(summary, sweep_.study, sweep_.as_written);
    add_small_print(summary, sweep_.study, sweep_.work);
    return summary;
  }

  [[nodiscard]] std::string_view system_of(std::size_t cell) const {
    return name_of(bouts_[cell].system);
  }
  [[nodiscard]] const std::string& matchup_of(std::size_t cell) const {
    return sweep_.study.matchups[bouts_[cell].matchup].name;
  }
  [[nodiscard]] std::string name_in(std::size_t cell, Side side = Side::a) const {
    return side_name(sweep_.study, sweep_.study.matchups[bouts_[cell].matchup], side);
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

  /// The `count` cells that move most, in that order. Past the first few, they must move.
  [[nodiscard]] std::vector<std::size_t> most_moved(std::size_t count) const {
    std::vector<std::pair<double, std::size_t>> moves;
    for (std::size_t cell = 0; cell < sweep_.as_written.size(); ++cell) {
      double most = 0;
      for (const std::vector<SweepCell>& cells : sweep_.points)
        most = std::max(most, std::abs(cells[cell].delta.value));
      moves.emplace_back(-most, cell);
    }
    std::ranges::sort(moves);
    std::vector<std::size_t> cells;
    for (const auto& [move, cell] : std::span(moves).first(std::min(count, moves.size()))) {
      if (move < 0 || cells.size() < most_matchups_shown) cells.push_back(cell);
    }
    return cells;
  }

  /// The match-ups that move most, along the axis with the most values.
  [[nodiscard]] Table curves_table() const {
    const auto longest = std::ranges::max_element(
        plan_.axes, {}, [](const Axis& axis) { return axis.values.size(); });
    const auto axis = static_cast<std::size_t>(longest - plan_.axes.begin());

    Table table({"matchup", "matchups", "key", "value", "others", "score", "low", "high"});
    for (const std::size_t cell : most_moved(most_curves)) {
      for (std::size_t point = 0; point < plan_.points.size(); ++point) {
        table.add({fmt::format("{}: {}", system_of(cell), matchup_of(cell)), bouts_.size(),
                   longest->key});
        add_value(table, value_at(plan_, point, axis));
        table.add({label(point, axis)});
        add_score(table, mean_score({&sweep_.points[point][cell].odds, 1}));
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
    for (const auto& [point, cell, largest, mean, reversals] : effects_) {
      table.add({label(point), rounded(100 * largest, 2), rounded(100 * mean, 2), reversals,
                 largest > 0 ? place(cell) : "changes nothing"});
    }
    add_table(summary, std::move(table), 24, "sweep_effects.csv");
    add_line(summary, Tone::aside, "A shift is in percentage points of score.");
  }

  [[nodiscard]] std::span<const Crossing> crossings_told() const {
    return std::span(crossings_).first(std::min(most_crossings_told, crossings_.size()));
  }
  [[nodiscard]] std::string elsewhere(std::size_t point, std::size_t axis) const {
    return plan_.axes.size() > 1 ? ", at " + label(point, axis) : "";
  }

  void tell_crossings(Summary& summary) const {
    for (const auto& [cell, axis, from, to] : crossings_told()) {
      add_line(summary, Tone::plain,
               "{} changes its favourite between {}={} and {}: {} scores {}, and then {}{}.",
               place(cell), plan_.axes[axis].key, value_at(plan_, from, axis),
               value_at(plan_, to, axis), name_in(cell), percent(score_at(from, cell)),
               percent(score_at(to, cell)), elsewhere(from, axis));
    }
    if (crossings_.size() > most_crossings_told)
      add_line(summary, Tone::plain, "sweep_crossings.csv has all {} such changes.",
               crossings_.size());
  }

  void tell_divides(Summary& summary, std::span<const Divide> divides) const {
    for (const Divide& divide : divides.first(std::min(most_crossings_told, divides.size()))) {
      const auto values_for = [&](Side side) {
        std::vector<std::string> values;
        for (const std::size_t point : divide.points[side])
          values.push_back(value_at(plan_, point, divide.axis));
        return values.size() > most_crossings_told ? some_of(values, most_crossings_told)
                                                   : in_words(values, "or");
      };
      add_line(summary, Tone::plain, "{} favours {} with {}={}, and {} with {}{}.",
               place(divide.cell), name_in(divide.cell), plan_.axes[divide.axis].key,
               values_for(Side::a), name_in(divide.cell, Side::b), values_for(Side::b),
               elsewhere(divide.points[Side::a].front(), divide.axis));
    }
    if (divides.size() > most_crossings_told)
      add_line(summary, Tone::plain, "The favourite changes in {} too.",
               count_of(std::ssize(divides.subspan(most_crossings_told)), "more place"));
  }

  /// Those that the sentences name, and then others evenly spaced.
  [[nodiscard]] std::set<std::size_t> points_shown() const {
    std::set<std::size_t> points{effects_.front().point};
    for (const Crossing& crossing : crossings_told())
      points.insert({crossing.from_point, crossing.to_point});
    const std::size_t count = plan_.points.size();
    const std::size_t spaced =
        count <= most_points_shown + points.size()
            ? count
            : most_points_shown - std::min(points.size(), most_points_shown - 2);
    for (std::size_t i = 0; i < spaced; ++i)
      points.insert(i * (count - 1) / std::max<std::size_t>(1, spaced - 1));
    return points;
  }

  void tell_grid(Summary& summary) const {
    const std::vector<Divide> divides = divides_of(sweep_);
    if (crossings_.empty() && divides.empty())
      add_line(summary, Tone::plain, "No match-up changes its favourite between these values.");
    tell_crossings(summary);
    tell_divides(summary, divides);
    for (const std::size_t axis : idle_axes_of(sweep_))
      add_line(summary, Tone::warning, "{} changes nothing in any match-up's odds.",
               plan_.axes[axis].key);

    const std::vector<std::size_t> cells = most_moved(most_curves);
    const std::set<std::size_t> points = points_shown();
    std::vector<std::string> columns;
    for (const Axis& axis : plan_.axes) columns.push_back(axis.key);
    for (const std::size_t cell : cells)
      columns.push_back(matchup_of(cell) == name_in(cell) + " vs " + name_in(cell, Side::b)
                            ? place(cell)
                            : name_in(cell) + " in " + place(cell));
    Table table(std::move(columns));
    for (std::size_t point = 0; point < plan_.points.size(); ++point) {
      for (std::size_t axis = 0; axis < plan_.axes.size(); ++axis)
        add_value(table, value_at(plan_, point, axis));
      for (const std::size_t cell : cells) {
        const auto& [odds, delta] = sweep_.points[point][cell];
        table.add({Figure{fmt::format(
            "{} ({:+.1f}{})", percent(score(odds)), std::round(1000 * delta.value) / 10 + 0.0,
            delta.error > 0 ? fmt::format(" +- {:.1f}", 100 * z_95 * delta.error) : "")}});
      }
    }
    add_line(summary, Tone::heading,
             "The score of the side named first, and its change from the study as written");
    summary.blocks.push_back(
        {.content = std::move(table),
         .excerpt = Summary::Excerpt{
             {points.begin(), points.end()},
             plan_.axes.size() + std::min(cells.size(), most_matchups_shown),
             fmt::format("These are {} of the {} variants. sweep.csv has them all.", points.size(),
                         with_commas(std::ssize(plan_.points)))}});
    if (bouts_.size() > most_matchups_shown)
      add_line(summary, Tone::aside,
               "These are the match-ups that move most. sweep.csv has all {}.",
               with_commas(std::ssize(bouts_)));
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
                 std::span<const FoughtMatchup> results, std::span<const SweepCell> cells) {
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
    add_guarantees(table, results[i].plans);
  }
  return table;
}

Answer sweep_answer(const SweepResult& sweep, bool is_of_rulings) {
  return SweepTeller(sweep, is_of_rulings).answer();
}

}  // namespace sandtable::detail

#include "sandtable/experiments/sweep_findings.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <utility>

#include "base/text.hpp"
#include "study/schema/spelling.hpp"

namespace sandtable {
namespace {

using namespace detail;

/// The sets of points that differ in `axis` alone, each in the plan's order.
std::vector<std::vector<std::size_t>> lines_along(const SweepPlan& plan, std::size_t axis) {
  std::map<std::vector<std::size_t>, std::vector<std::size_t>> by_the_rest;
  for (std::size_t point = 0; point < plan.points.size(); ++point) {
    std::vector<std::size_t> rest = plan.points[point];
    rest[axis] = 0;
    by_the_rest[rest].push_back(point);
  }
  std::vector<std::vector<std::size_t>> lines;
  for (auto& [rest, line] : by_the_rest) lines.push_back(std::move(line));
  return lines;
}

/// Where each of the axis's values lies on its scale. Empty if they are words that have no order.
std::vector<double> scale_of(const Axis& axis, const Rules& rules) {
  std::vector<double> scale;
  for (const std::string& value : axis.values) {
    const std::string word = fold(replace_all(replace_all(value, "\"", ""), "'", ""));
    const std::optional<std::string> veterancy = fold(axis.key).ends_with("veterancy")
                                                     ? match_word(word, rules.d20.veterancy)
                                                     : std::nullopt;
    if (veterancy) {
      scale.push_back(rules.d20.veterancy.at(*veterancy).tier);
    } else if (const auto number =
                   Decimal::parse(replace_all(replace_all(value, "\"", ""), "%", ""))) {
      scale.push_back(number->to_double());
    } else if (word == "endless") {
      scale.push_back(std::numeric_limits<double>::max());
    } else {
      return {};
    }
  }
  return scale;
}

bool differ(const Odds& x, const Odds& y) {
  constexpr double rounding = 1e-12;
  return std::ranges::any_of(every<Outcome>(), [&](Outcome outcome) {
    return std::abs(x.chance[outcome] - y.chance[outcome]) > rounding;
  });
}

void add_crossings(const SweepResult& sweep, Crossing crossing,
                   const std::vector<std::size_t>& line, std::vector<Crossing>& crossings) {
  std::optional<Side> ahead;
  for (const std::size_t point : line) {
    const std::optional<Side> now = favourite(sweep.points[point][crossing.cell].odds);
    if (!now) continue;
    crossing.from_point = std::exchange(crossing.to_point, point);
    if (ahead && ahead != now) crossings.push_back(crossing);
    ahead = now;
  }
}

}  // namespace

std::vector<Crossing> crossings_of(const SweepResult& sweep) {
  std::vector<Crossing> crossings;
  for (std::size_t axis = 0; axis < sweep.plan.axes.size(); ++axis) {
    const std::vector<double> scale = scale_of(sweep.plan.axes[axis], sweep.study.rules);
    if (scale.empty()) continue;
    auto lines = lines_along(sweep.plan, axis);
    for (std::vector<std::size_t>& line : lines)
      std::ranges::stable_sort(
          line, {}, [&](std::size_t point) { return scale[sweep.plan.points[point][axis]]; });
    for (std::size_t cell = 0; cell < sweep.as_written.size(); ++cell) {
      for (const std::vector<std::size_t>& line : lines)
        add_crossings(sweep, {cell, axis}, line, crossings);
    }
  }
  return crossings;
}

std::vector<Divide> divides_of(const SweepResult& sweep) {
  std::vector<Divide> divides;
  for (std::size_t axis = 0; axis < sweep.plan.axes.size(); ++axis) {
    if (!scale_of(sweep.plan.axes[axis], sweep.study.rules).empty()) continue;
    for (const std::vector<std::size_t>& line : lines_along(sweep.plan, axis)) {
      for (std::size_t cell = 0; cell < sweep.as_written.size(); ++cell) {
        Divide divide{cell, axis};
        for (const std::size_t point : line) {
          if (const auto side = favourite(sweep.points[point][cell].odds))
            divide.points[*side].push_back(point);
        }
        if (!divide.points[Side::a].empty() && !divide.points[Side::b].empty())
          divides.push_back(std::move(divide));
      }
    }
  }
  return divides;
}

std::vector<std::size_t> idle_axes_of(const SweepResult& sweep) {
  std::vector<std::size_t> idle;
  for (std::size_t axis = 0; axis < sweep.plan.axes.size(); ++axis) {
    bool matters = false;
    for (const std::vector<std::size_t>& line : lines_along(sweep.plan, axis)) {
      for (std::size_t cell = 0; cell < sweep.as_written.size(); ++cell) {
        // A lone point has only the study as written to differ from.
        const Odds& first =
            line.size() > 1 ? sweep.points[line.front()][cell].odds : sweep.as_written[cell];
        for (const std::size_t point : line)
          matters = matters || differ(first, sweep.points[point][cell].odds);
      }
    }
    if (!matters) idle.push_back(axis);
  }
  return idle;
}

std::vector<PointEffect> effects_of(const SweepResult& sweep) {
  std::vector<PointEffect> effects;
  for (const std::vector<SweepCell>& cells : sweep.points) {
    PointEffect effect{effects.size()};
    for (std::size_t cell = 0; cell < cells.size(); ++cell) {
      const double shift = std::abs(cells[cell].delta.value);
      if (shift > effect.largest_shift) effect.most_moved_cell = cell;
      effect.largest_shift = std::max(effect.largest_shift, shift);
      effect.mean_shift += shift / static_cast<double>(cells.size());
      const std::optional<Side> was = favourite(sweep.as_written[cell]);
      if (was && favourite(cells[cell].odds) == enemy_of(*was)) ++effect.reversals;
    }
    effects.push_back(effect);
  }
  std::ranges::stable_sort(effects, std::greater(), &PointEffect::largest_shift);
  return effects;
}

}  // namespace sandtable

#include "sandtable/experiments/sweep_findings.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

namespace sandtable {
namespace {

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
    const auto lines = lines_along(sweep.plan, axis);
    for (std::size_t cell = 0; cell < sweep.as_written.size(); ++cell) {
      for (const std::vector<std::size_t>& line : lines)
        add_crossings(sweep, {cell, axis}, line, crossings);
    }
  }
  return crossings;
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

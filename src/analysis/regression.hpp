#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "sandtable/analysis/statistics.hpp"

namespace sandtable::detail {

/// One row of numbers for each unit.
using Features = std::vector<std::vector<double>>;

struct Contest {
  std::size_t a = 0;
  std::size_t b = 0;
  double score = 0;
  std::size_t pool = 0;  ///< Contests of different pools share no unit. They come in order of pool.
};

struct Weights {
  std::vector<double> log_odds;
  /// Each weight over the first, and its 95% interval. Contests that share a unit are not
  /// independent, so the intervals come from how much the pools disagree.
  std::vector<double> relative;
  std::vector<Interval> relative_intervals;
};

/// The weights for which logistic(weights · (a's features - b's)) best predicts the scores.
Weights fit_weights(const Features& features, std::span<const Contest> contests);

/// The weights for which a constant plus weights · features comes nearest to `values`. Each of
/// `doubts` holds its weight nearer to 0, as so many rows that show no effect would.
std::vector<double> fit_linear(const Features& features, std::span<const double> values,
                               std::span<const double> doubts = {});

}  // namespace sandtable::detail

#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace sandtable::detail {

struct Comparison {
  int a = 0;
  int b = 0;
  double score = 0;     ///< Side a's, strictly between 0 and 1.
  double variance = 0;  ///< Of the score.
};

struct Strengths {
  std::vector<double> log_odds;  ///< With mean 0.
  std::vector<double> errors;    ///< Standard errors. Empty past `most_units_with_errors`.
};

/// The errors take cubic time and square memory.
inline constexpr int most_units_with_errors = 2'000;

/// Finds the strengths for which logistic(a - b) best predicts each score. The comparisons must
/// connect all the units.
Strengths fit_bradley_terry(int units, std::span<const Comparison> comparisons);

}  // namespace sandtable::detail

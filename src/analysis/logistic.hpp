#pragma once

#include <cmath>

namespace sandtable::detail {

inline double logistic(double log_odds) { return 1 / (1 + std::exp(-log_odds)); }

inline double logit(double chance) { return std::log(chance / (1 - chance)); }

/// Pulls a score in from 0 and 1, whose log-odds are infinite.
inline double shrunk(double score, double shrink) { return shrink + (1 - 2 * shrink) * score; }

/// Scores this close to a half, or to each other, differ by rounding alone.
inline constexpr double score_rounding = 1e-9;

}  // namespace sandtable::detail

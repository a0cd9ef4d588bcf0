#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "sandtable/engine/distribution.hpp"

namespace sandtable {

/// How many standard errors a 95% interval reaches either side.
inline constexpr double z_95 = 1.959963984540054;

struct Interval {
  double low = 0;
  double high = 0;
};

/// A number, and its standard error, which is 0 if it is exact.
struct Estimate {
  double value = 0;
  double error = 0;

  [[nodiscard]] Interval interval(double z = z_95) const {
    return {value - z * error, value + z * error};
  }
};

/// The chance of each outcome: what is left of a Distribution once its details are written.
struct Odds {
  ByEnum<Outcome, double> chance{};
  std::int64_t trials = 0;  ///< 0 if they were solved.

  [[nodiscard]] bool is_fought() const { return chance != ByEnum<Outcome, double>{}; }
};

Odds odds_of(const Distribution& distribution);

/// Wilson's 95% interval for a share seen in `trials`. It has no width for 0 trials, which means
/// exact.
Interval wilson(double share, std::int64_t trials);

/// Side a's score: 1 for a win, and a half for a mutual result or a stalemate.
double score(const Odds& odds);

/// The sampling variance of `score`. It counts two more wins and two more losses than were seen, so
/// that a result of 100% has an error too.
double score_variance(const Odds& odds);

/// The mean score of match-ups whose dice are independent.
Estimate mean_score(std::span<const Odds> odds);

/// A mean score's 95% interval, kept from 0 to 1.
Interval score_interval(Estimate score);

/// The side that is ahead by more than the 95% error of the score, if either is.
std::optional<Side> favourite(const Odds& odds);

double mean(const Distribution& distribution, const Histogram& histogram);

/// The lowest value that at least `share` of the engagements do not exceed.
int percentile(const Distribution& distribution, const Histogram& histogram, double share);

}  // namespace sandtable

#pragma once

#include <optional>
#include <span>
#include <vector>

namespace sandtable::detail {

/// Sums of squares and products about the mean. Those of several groups add up to a fit that
/// compares nothing across groups.
struct Moments {
  double xx = 0;
  double xy = 0;
  double yy = 0;

  Moments& operator+=(const Moments& other);
  /// Of y on x. Empty if x does not vary.
  [[nodiscard]] std::optional<double> slope() const;
  [[nodiscard]] std::optional<double> correlation() const;
};

double average(std::span<const double> values);

Moments moments_of(std::span<const double> x, std::span<const double> y);

/// Each value's place in rising order. Values within rounding of each other share their mean place.
std::vector<double> ranks_of(std::span<const double> values);

}  // namespace sandtable::detail

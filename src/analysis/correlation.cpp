#include "analysis/correlation.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "analysis/logistic.hpp"

namespace sandtable::detail {

Moments& Moments::operator+=(const Moments& other) {
  xx += other.xx;
  xy += other.xy;
  yy += other.yy;
  return *this;
}

std::optional<double> Moments::slope() const {
  return xx > 0 ? std::optional(xy / xx) : std::nullopt;
}

std::optional<double> Moments::correlation() const {
  if (xx <= 0 || yy <= 0) return std::nullopt;
  return std::clamp(xy / std::sqrt(xx * yy), -1.0, 1.0);
}

double average(std::span<const double> values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

Moments moments_of(std::span<const double> x, std::span<const double> y) {
  const double mean_x = average(x);
  const double mean_y = average(y);
  Moments moments;
  for (std::size_t i = 0; i < x.size(); ++i) {
    const double dx = x[i] - mean_x;
    const double dy = y[i] - mean_y;
    moments += {dx * dx, dx * dy, dy * dy};
  }
  return moments;
}

std::vector<double> ranks_of(std::span<const double> values) {
  std::vector<std::size_t> order(values.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t i) { return values[i]; });
  std::vector<double> ranks(values.size());
  for (std::size_t first = 0, end = 0; first < order.size(); first = end) {
    while (end < order.size() && values[order[end]] - values[order[first]] <= score_rounding) ++end;
    for (std::size_t i = first; i < end; ++i) {
      ranks[order[i]] = static_cast<double>(first + end + 1) / 2;
    }
  }
  return ranks;
}

}  // namespace sandtable::detail

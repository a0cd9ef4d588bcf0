#include "support/chi_square.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include <boost/math/special_functions/gamma.hpp>

namespace sandtable::test {
namespace {

struct Pair {
  double x = 0;
  double y = 0;
};

double total_of(const Histogram& histogram) {
  double total = 0;
  for (const Bin& bin : histogram) total += bin.weight;
  return total;
}

std::map<int, Pair> side_by_side(const Histogram& x, const Histogram& y, double y_scale) {
  std::map<int, Pair> bins;
  for (const Bin& bin : x) bins[bin.value].x = bin.weight;
  for (const Bin& bin : y) bins[bin.value].y = bin.weight * y_scale;
  return bins;
}

/// Pools neighbours until `size` of each reaches 30, and sums `term` over the pools.
template <class Size, class Term>
double p_value(const std::map<int, Pair>& bins, Size size, Term term) {
  std::vector<Pair> pools(1);
  for (const auto& [value, bin] : bins) {
    if (size(pools.back()) >= 30) pools.emplace_back();
    pools.back() = {pools.back().x + bin.x, pools.back().y + bin.y};
  }
  if (pools.size() > 1 && size(pools.back()) < 30) {
    const Pair last = pools.back();
    pools.pop_back();
    pools.back() = {pools.back().x + last.x, pools.back().y + last.y};
  }
  if (pools.size() < 2) return 1;
  double statistic = 0;
  for (const Pair& pool : pools) statistic += term(pool);
  return boost::math::gamma_q(static_cast<double>(pools.size() - 1) / 2, statistic / 2);
}

double fit_between_samples(const Histogram& x, const Histogram& y) {
  const double ratio = std::sqrt(total_of(y) / total_of(x));
  return p_value(
      side_by_side(x, y, 1), [](Pair bin) { return (bin.x + bin.y) / 2; },
      [&](Pair bin) { return std::pow(bin.x * ratio - bin.y / ratio, 2) / (bin.x + bin.y); });
}

template <class Enum>
Histogram histogram_of(const ByEnum<Enum, double>& weights) {
  Histogram histogram;
  for (const Enum key : every<Enum>()) histogram.push_back({static_cast<int>(key), weights[key]});
  return histogram;
}

}  // namespace

double fit_to_chances(const Histogram& counts, const Histogram& chances) {
  const std::map<int, Pair> bins = side_by_side(counts, chances, total_of(counts));
  for (const auto& [value, bin] : bins) {
    if (bin.x > 0 && bin.y == 0) return 0;
  }
  return p_value(
      bins, [](Pair bin) { return bin.y; },
      [](Pair bin) { return std::pow(bin.x - bin.y, 2) / bin.y; });
}

double worst_fit(const Distribution& sampled, const Distribution& other) {
  const auto fit = other.is_exact() ? fit_to_chances : fit_between_samples;
  double worst = std::min(fit(histogram_of(sampled.outcomes), histogram_of(other.outcomes)),
                          fit(sampled.rounds, other.rounds));
  for (const Side side : every<Side>()) {
    const Casualties& x = sampled.sides[side];
    const Casualties& y = other.sides[side];
    worst =
        std::min({worst, fit(x.lost, y.lost), fit(histogram_of(x.fates), histogram_of(y.fates))});
  }
  return worst;
}

}  // namespace sandtable::test

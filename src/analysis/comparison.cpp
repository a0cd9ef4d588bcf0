#include "analysis/comparison.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/logistic.hpp"

namespace sandtable::detail {
namespace {

/// How far a share's interval reaches, up or down. A mean share lost varies no more than a chance
/// of the same size, so a chance's interval is on the safe side for it too.
double reach(double share, std::int64_t trials, bool upward) {
  const Interval interval = plausible_share(share, trials);
  return upward ? interval.high - share : share - interval.low;
}

void compare_results(const Baseline& before, const Baseline& now, double tolerance,
                     std::vector<Finding>& findings) {
  for (const auto& [key, result] : now.results) {
    const auto known = before.results.find(key);
    if (known == before.results.end()) {
      findings.push_back(
          {Finding::Kind::matchup, key.first, key.second, "added", {}, {}, {}, true});
      continue;
    }
    const Baseline::Result& old = known->second;
    for (std::size_t i = 0; i < baseline_metrics.size(); ++i) {
      const double was = old.shares[i];
      const double is = result.shares[i];
      const double allowed =
          tolerance + reach(was, old.trials, is > was) + reach(is, result.trials, is <= was);
      findings.push_back({Finding::Kind::share, key.first, key.second,
                          std::string(baseline_metrics[i]), was, is, allowed,
                          std::abs(is - was) > allowed + score_rounding,
                          old.trials + result.trials == 0});
    }
  }
  for (const auto& [key, result] : before.results) {
    if (now.results.contains(key)) continue;
    findings.push_back(
        {Finding::Kind::matchup, key.first, key.second, "removed", {}, {}, {}, true});
  }
}

void compare_unit(const std::string& unit, const Baseline::UnitNumbers& before,
                  const Baseline::UnitNumbers& now, std::vector<Finding>& findings) {
  for (const auto& [name, value] : now) {
    const auto old = before.find(name);
    const bool is_price = name == "cost" || name == "upkeep";
    if (old == before.end() || (!is_price && old->second == value)) continue;
    findings.push_back({is_price ? Finding::Kind::price : Finding::Kind::stat,
                        {},
                        unit,
                        name,
                        static_cast<double>(old->second),
                        static_cast<double>(value),
                        is_price ? std::optional(0.0) : std::nullopt,
                        is_price && old->second != value});
  }
}

}  // namespace

Baseline::Result result_to_keep(const Distribution& result) {
  const auto share_lost = [&](Side side) {
    return std::min(1.0, mean(result, result.sides[side].lost) / result.sides[side].full);
  };
  return {
      result.trials,
      {result.chance(Outcome::a_win), result.chance(Outcome::b_win), result.chance(Outcome::mutual),
       result.chance(Outcome::stalemate), share_lost(Side::a), share_lost(Side::b)}};
}

std::vector<Finding> compare(const Baseline& before, const Baseline& now, double tolerance) {
  std::vector<Finding> findings;
  compare_results(before, now, tolerance, findings);
  for (const auto& [unit, numbers] : now.units) {
    if (before.units.contains(unit)) compare_unit(unit, before.units.at(unit), numbers, findings);
  }
  return findings;
}

double detectable_shift(const Baseline& before, const Baseline& now, double tolerance) {
  // An interval reaches furthest from a share near a half.
  const auto furthest = [](std::int64_t trials) {
    return trials == 0 ? 0 : z_alarm / 2 / std::sqrt(static_cast<double>(trials));
  };
  double noise = 0;
  for (const auto& [key, result] : now.results) {
    const auto old = before.results.find(key);
    if (old != before.results.end())
      noise = std::max(noise, furthest(old->second.trials) + furthest(result.trials));
  }
  return tolerance + noise;
}

Finding judge(const Expectation& expected, const Study& study, const Distribution& result) {
  const Matchup& matchup = study.matchups[expected.matchup];
  const Measurement measurement(study, matchup, result);
  const Metric& metric = metrics().at(expected.metric);
  const double value = measurement.value(metric);
  const Interval interval = measurement.plausible(metric);

  const bool min_is_nearer =
      !expected.max || (expected.min && value - *expected.min < *expected.max - value);
  const double bound = min_is_nearer ? expected.min.value_or(value) : *expected.max;
  const double allowed = min_is_nearer ? interval.high - value : value - interval.low;
  const double overstep = min_is_nearer ? bound - value : value - bound;
  return {Finding::Kind::expectation,
          expected.system,
          matchup.name,
          expected.metric,
          bound,
          value,
          allowed,
          overstep > allowed + score_rounding,
          result.is_exact()};
}

}  // namespace sandtable::detail

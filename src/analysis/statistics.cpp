#include "sandtable/analysis/statistics.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/logistic.hpp"

namespace sandtable {

Odds odds_of(const Distribution& distribution) {
  Odds odds{{}, distribution.trials};
  for (const Outcome outcome : every<Outcome>())
    odds.chance[outcome] = distribution.chance(outcome);
  return odds;
}

Interval wilson(double share, std::int64_t trials) {
  if (trials == 0) return {share, share};
  const double pull = z_95 * z_95 / static_cast<double>(trials);
  const double centre = (share + pull / 2) / (1 + pull);
  const double reach = std::sqrt(pull * share * (1 - share) + pull * pull / 4) / (1 + pull);
  return {share == 0 ? 0 : std::max(0.0, centre - reach),
          share == 1 ? 1 : std::min(1.0, centre + reach)};
}

double score(const Odds& odds) {
  const double draws = odds.chance[Outcome::mutual] + odds.chance[Outcome::stalemate];
  return std::min(1.0, odds.chance[Outcome::a_win] + draws / 2);
}

double score_variance(const Odds& odds) {
  if (odds.trials == 0) return 0;
  const auto seen = static_cast<double>(odds.trials);
  const double trials = seen + 4;
  const double wins = (odds.chance[Outcome::a_win] * seen + 2) / trials;
  const double losses = (odds.chance[Outcome::b_win] * seen + 2) / trials;
  return (wins + losses - (wins - losses) * (wins - losses)) / (4 * trials);
}

Estimate mean_score(std::span<const Odds> odds) {
  double sum = 0;
  double variance = 0;
  for (const Odds& matchup : odds) {
    sum += score(matchup);
    variance += score_variance(matchup);
  }
  const auto count = static_cast<double>(odds.size());
  return {sum / count, std::sqrt(variance) / count};
}

Interval score_interval(Estimate score) {
  return {std::max(0.0, score.interval().low), std::min(1.0, score.interval().high)};
}

std::optional<Side> favourite(const Odds& odds) {
  const double lead = score(odds) - 0.5;
  const double doubt = z_95 * std::sqrt(score_variance(odds)) + detail::score_rounding;
  if (std::abs(lead) <= doubt) return std::nullopt;
  return lead > 0 ? Side::a : Side::b;
}

double mean(const Distribution& distribution, const Histogram& histogram) {
  double sum = 0;
  for (const Bin& bin : histogram) sum += bin.value * bin.weight;
  return distribution.chance(sum);
}

int percentile(const Distribution& distribution, const Histogram& histogram, double share) {
  // Exact chances such as 1/20 sit right on a percentile, give or take rounding.
  constexpr double rounding = 1e-13;
  double weight = 0;
  for (const Bin& bin : histogram) {
    weight += bin.weight;
    if (distribution.chance(weight) >= share - rounding) return bin.value;
  }
  return histogram.back().value;
}

}  // namespace sandtable

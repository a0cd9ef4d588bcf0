#include "sandtable/analysis/worth.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "analysis/logistic.hpp"

namespace sandtable {
namespace {

Estimate in_log_odds(Estimate score) {
  // A score of 0 or 1 is known no closer to that than its error.
  const double margin = std::clamp(score.error, detail::score_rounding, 0.25);
  const double chance = std::clamp(score.value, margin, 1 - margin);
  return {detail::logit(chance), score.error / (chance * (1 - chance))};
}

}  // namespace

Worth worth_between(int points, Estimate score, Estimate next_score) {
  const Estimate above = in_log_odds(score);
  const Estimate below = in_log_odds(next_score);
  const double drop = std::max(above.value - below.value, detail::score_rounding);
  const Estimate worth{
      points + above.value / drop,
      std::hypot(below.value * above.error, above.value * below.error) / (drop * drop)};
  return {worth.value, worth.interval().low, worth.interval().high};
}

Verdict verdict_on(const Worth& worth, int tier, double tolerance) {
  if ((worth.value ? worth.value : worth.low).value_or(tier) > tier + tolerance)
    return Verdict::strong;
  if ((worth.value ? worth.value : worth.high).value_or(tier) < tier - tolerance)
    return Verdict::weak;
  return worth.value ? Verdict::fair : Verdict::unknown;
}

std::optional<int> suggested_tier(const Worth& worth) {
  return worth.value ? std::optional(static_cast<int>(std::lround(*worth.value))) : std::nullopt;
}

bool is_lopsided(Estimate score) { return std::abs(score.value - 0.5) > 0.15; }

Gold usual_upkeep(const Rules& rules, int tier) {
  std::map<int, Gold> by_tier;
  for (const std::string& name : rules.ancestries.names()) {
    const Ancestry& ancestry = rules.ancestries.at(name);
    by_tier.emplace(ancestry.tier, ancestry.upkeep);
  }
  if (by_tier.empty()) return 0;
  auto above = by_tier.lower_bound(tier);
  if (above == by_tier.end()) --above;
  if (above == by_tier.begin()) return above->second;
  const auto below = std::prev(above);
  return below->second +
         (above->second - below->second) * (tier - below->first) / (above->first - below->first);
}

}  // namespace sandtable

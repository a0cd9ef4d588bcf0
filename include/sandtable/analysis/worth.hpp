#pragma once

#include <cstdint>
#include <optional>

#include "sandtable/analysis/statistics.hpp"
#include "sandtable/rules/tables.hpp"

namespace sandtable {

/// How many rating points an ancestry is worth. Off the scale, it has only a low or a high bound.
struct Worth {
  std::optional<double> value;
  std::optional<double> low;  ///< With a value, these two are its 95% interval.
  std::optional<double> high;
};

enum class Verdict : std::uint8_t { fair, strong, weak, unknown };

template <>
struct detail::Words<Verdict> {
  static constexpr auto list = words("fair", "strong", "weak", "unknown");
};

/// Where the score crosses a half between `points` and one more, on a straight line in log-odds.
/// The interval reaches `z` standard errors.
Worth worth_between(int points, Estimate score, Estimate next_score);

/// `unknown` if the tier lies beyond the worth's one bound too.
Verdict verdict_on(const Worth& worth, int tier, double tolerance);

inline double value_or_bound(const Worth& worth) {
  return worth.value.value_or(worth.low.value_or(worth.high.value_or(0)));
}

std::optional<int> suggested_tier(const Worth& worth);

/// The upkeep that ancestries of this tier have in `rules`, on straight lines between and beyond
/// them.
Gold usual_upkeep(const Rules& rules, int tier);

/// For a score at equal rating: outside 35% to 65%.
bool is_lopsided(Estimate score);

}  // namespace sandtable

#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "sandtable/analysis/statistics.hpp"

namespace sandtable {

/// The simple formula counts whole points, of which a veterancy tier is worth this many.
inline constexpr int points_a_tier = 4;

/// What one part of a build is worth, in veterancy tiers.
struct TermWeight {
  std::string term;
  double book = 0;  ///< In the strength rating.
  double fitted = 0;
  Interval interval;
  double rounded = 0;                   ///< To the nearest point of the simple formula.
  std::optional<double> unit_strength;  ///< In 3d6: the Unit Strength that it adds on average.
};

/// How well one formula predicts the builds that were left out of the fit.
struct FormulaTest {
  std::string formula;  ///< strength_rating, unit_strength (3d6 only), simple or fitted.
  double error = 0;     ///< The root mean square error of the predicted scores.
  double right = 0;     ///< How often it picks the side that scores more; a tie counts a half.
};

/// Each of three builds beats the next, and the last beats the first.
struct CounterCycle {
  std::array<std::size_t, 3> builds{};
  std::array<double, 3> scores{};
};

struct SystemAudit {
  System system = System::d20;
  std::vector<TermWeight> terms;
  std::vector<FormulaTest> formulas;
  std::size_t cycles_found = 0;
  std::vector<CounterCycle> cycles;  ///< The clearest hundred.
};

}  // namespace sandtable

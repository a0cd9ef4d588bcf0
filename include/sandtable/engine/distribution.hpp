#pragma once

#include <cstdint>
#include <vector>

#include "sandtable/rules/vocabulary.hpp"

namespace sandtable {

struct Bin {
  int value = 0;
  double weight = 0;

  bool operator==(const Bin&) const = default;
};

/// The values that came up, in rising order. No weight is 0.
using Histogram = std::vector<Bin>;

/// What one match-up does to one of its sides.
struct Casualties {
  int full = 0;  ///< What it has to lose: health in d20, Unit Strength in 3d6.
  Histogram lost;
  ByEnum<Fate, double> fates{};

  bool operator==(const Casualties&) const = default;
};

/// How a match-up ends. The weights are whole counts of trials if it was sampled, and chances if it
/// was solved; `chance` reads either kind.
struct Distribution {
  std::int64_t trials = 0;  ///< 0 if it was solved.
  ByEnum<Outcome, double> outcomes{};
  Histogram rounds;
  BySide<Casualties> sides{};

  [[nodiscard]] bool is_exact() const { return trials == 0; }
  [[nodiscard]] double chance(double weight) const {
    return is_exact() ? weight : weight / static_cast<double>(trials);
  }
  [[nodiscard]] double chance(Outcome outcome) const { return chance(outcomes[outcome]); }

  bool operator==(const Distribution&) const = default;
};

}  // namespace sandtable

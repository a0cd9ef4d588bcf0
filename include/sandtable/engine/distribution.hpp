#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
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
  int full = 0;    ///< Unhurt: its health in d20, or its Unit Strength in 3d6.
  Histogram lost;  ///< What it began with less what it has left, and at least 0.
  ByEnum<Fate, double> fates{};
  /// Its losses times their weights, summed. Divide by the outcome's weight for a mean.
  ByEnum<Outcome, double> lost_by_outcome{};

  bool operator==(const Casualties&) const = default;
};

/// What a battle does to each unit of an army, and what they do.
struct ArmyResult {
  static constexpr int whole = 10'000;  ///< The histograms of shares count in parts of this.

  std::vector<Casualties> units;
  std::vector<double> dealt;  ///< By each unit to enemy units, summed over the trials.
  Histogram troops_lost;
  Histogram gold_lost;
  /// For each unit, the share of its equipment that it lost, in parts of `whole`, summed over the
  /// trials.
  std::vector<ByEnum<Outcome, double>> equipment_lost;

  bool operator==(const ArmyResult&) const = default;
};

struct BattleResult {
  BySide<ArmyResult> armies{};
  ByEnum<Stalemate, double> stalemates{};

  bool operator==(const BattleResult&) const = default;
};

/// How a match-up ends. The weights are whole counts of trials if it was sampled, and chances if it
/// was solved; `chance` reads either kind.
struct Distribution {
  std::int64_t trials = 0;  ///< 0 if it was solved.
  ByEnum<Outcome, double> outcomes{};
  Histogram rounds;
  BySide<Casualties> sides{};  ///< An army's losses are summed, and its fate is its units' best.
  std::optional<BattleResult> battle;

  [[nodiscard]] bool is_exact() const { return trials == 0; }
  [[nodiscard]] double chance(double weight) const {
    return is_exact() ? weight : weight / static_cast<double>(trials);
  }
  [[nodiscard]] double chance(Outcome outcome) const { return chance(outcomes[outcome]); }

  bool operator==(const Distribution&) const = default;
};

}  // namespace sandtable

#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "analysis/army_list.hpp"

namespace sandtable::detail {

/// What two armies scored against each other.
struct ArmyContest {
  struct Contingent {
    std::uint32_t unit;
    std::int32_t count;  ///< Below 0 in the second army.
  };

  ArmyContest(const ArmyList& first, const ArmyList& second, double score_of_first);

  std::vector<Contingent> contingents;  // Not two lists, as a large roster has a million contests.
  double score;
  /// Contests of one chosen first army come together, and share a number above 0.
  std::uint32_t series = 0;
};

/// The model: a score's log-odds are `steepness` times the log of the ratio of the armies' prices.
struct PriceFit {
  std::vector<double> prices;
  double steepness = 8;
  /// The standard error of each price's log: against the pinned prices, or else against their sum.
  std::vector<double> errors{};
};

/// The prices near `start` at which the armies that have any one unit score as the model says.
/// Pinned prices stay as they are, and with none the level is arbitrary.
PriceFit fit_prices(const PriceFit& start, const std::vector<bool>& is_pinned,
                    std::span<const ArmyContest> contests);

}  // namespace sandtable::detail

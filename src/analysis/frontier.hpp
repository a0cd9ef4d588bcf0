#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "sandtable/analysis/statistics.hpp"

namespace sandtable::detail {

/// A price and what it buys. Every function here takes offers in order of price.
struct Offer {
  Gold price = 0;
  Estimate score;
};

/// For each offer, the one with the best score at its price or less; of equals, the cheapest.
std::vector<std::size_t> best_for_price(std::span<const Offer> offers);

/// True unless `best` has a higher score, or the same score for less.
bool is_on_frontier(const Offer& offer, const Offer& best);

/// For each offer, how far its score may be below the frontier's at its price, given `z` standard
/// errors on every score. The low end is 0 for an offer that may be on the frontier.
std::vector<Interval> plausible_regrets(std::span<const Offer> offers, double z);

/// The least cut in some price that would put one of the `wanted` offers on the frontier, within
/// the budget. Offer i gets `leverage[i]` times that cut off its own price. Empty if no cut would.
std::optional<Gold> cut_to_reach_frontier(std::span<const Offer> offers,
                                          std::span<const Gold> leverage,
                                          const std::vector<bool>& wanted,
                                          std::optional<Gold> budget);

}  // namespace sandtable::detail

#pragma once

#include <optional>
#include <span>
#include <vector>

#include "experiments/balance/judge.hpp"

namespace sandtable::detail {

/// Fixes some ancestries together. `tier`, if given, is the target for all of them.
std::vector<Remedy> remedies_for(const Judge& judge, std::span<const AncestryBalance> ancestries,
                                 std::optional<int> tier);

/// Each against each, as they stand and with their remedies; and any pair that a remedy opens with
/// another of the study's own ancestries.
std::vector<Rivalry> rivalries_of(const Judge& judge, const std::vector<Remedy>& remedies);

}  // namespace sandtable::detail

#pragma once

#include <functional>
#include <span>
#include <vector>

#include "sandtable/experiments/balance.hpp"

namespace sandtable::detail {

/// Every change of stats that leaves the locked ones alone, by rising points up to `most_points`.
std::vector<Fix> changes_up_to(int most_points, std::span<const Stat> lock);

/// Plays a change out, and returns true if it makes the ancestry fair.
using TryFix = std::function<bool(Fix&)>;

/// Tries each of `changes` that does not contain a fix already found. It cannot go greedily: one
/// point of health may do nothing where two do much.
std::vector<Fix> search_fixes(std::vector<Fix> changes, int target_tier, const TryFix& try_fix);

}  // namespace sandtable::detail

#pragma once

#include <optional>

#include "experiments/balance/judge.hpp"

namespace sandtable::detail {

/// What 3d6 compares troops with.
inline constexpr int humans_compared = 100;

/// With its worth and its verdict alone.
Us3d6Standing judged_in_3d6(const Judge& judge, const Rules& rules, const std::string& ancestry);

Us3d6Standing standing_in_3d6(const Judge& judge, const std::string& ancestry);

/// The `level` that makes the ancestry fair at its tier. Empty if it is fair, or none would.
std::optional<Decimal> level_for(const Judge& judge, const Rules& rules,
                                 const std::string& ancestry);

/// How much more Unit Strength a human of the same kit needs to be its even match.
Worth effects_in_unit_strength(const Judge& judge, const Subject& subject);

}  // namespace sandtable::detail

#pragma once

#include <optional>

#include "sandtable/experiments/loadouts.hpp"

namespace sandtable::detail {

/// The lists of a LoadoutsResult, with nothing scored yet. Throws InputError if the budget buys
/// nothing, or there are too many builds.
LoadoutsResult stock_shop(const Study& study, const std::optional<Unit>& from);

}  // namespace sandtable::detail

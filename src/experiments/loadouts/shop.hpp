#pragma once

#include <optional>

#include "sandtable/experiments/loadouts.hpp"

namespace sandtable::detail {

struct Stock {
  LoadoutsResult lists;              ///< With nothing scored yet.
  std::vector<Loadout> over_budget;  ///< The rest of the legal builds.
};

/// Throws InputError if the budget buys nothing, or there are too many builds.
Stock stock_shop(const Study& study, const std::optional<Unit>& from);

}  // namespace sandtable::detail

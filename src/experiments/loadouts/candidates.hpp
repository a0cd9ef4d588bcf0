#pragma once

#include <span>

#include "sandtable/experiments/armies.hpp"

namespace sandtable::detail {

/// A few dozen armies within the budget, of every size and mix, not yet scored.
std::vector<Candidate> candidates_for(Gold budget, std::span<const Loadout> builds,
                                      std::span<const Standing> standings);

}  // namespace sandtable::detail

#pragma once

#include <cstdint>

#include "engine/engagement.hpp"
#include "sandtable/engine/distribution.hpp"

// Exact odds. The solver gives the sampler's own rules each face in turn, and follows the chance of
// every state from roll to roll.

namespace sandtable::detail {

/// How many states a solution may have to hold at once: the product of what the two sides have to
/// lose, times the plan's steps if it forks.
std::int64_t states_of(const Engagement& engagement);

bool is_solvable(const Engagement& engagement);

/// Throws InputError, about `subject`, unless `is_solvable`.
void require_solvable(const Engagement& engagement, std::string_view subject);

Distribution solve(const d20::Duel& duel);
Distribution solve(const us3d6::Duel& duel);
Distribution solve(const personal::Duel& duel);
Distribution solve(const Engagement& engagement);

}  // namespace sandtable::detail

#pragma once

#include <cstdint>
#include <functional>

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

/// Called now and then while a solution goes on. It may throw, to stop it.
using Pulse = std::function<void()>;

Distribution solve(const d20::Duel& duel, const Pulse& pulse = {});
Distribution solve(const us3d6::Duel& duel, const Pulse& pulse = {});
Distribution solve(const personal::Duel& duel, const Pulse& pulse = {});
Distribution solve(const Engagement& engagement, const Pulse& pulse = {});

}  // namespace sandtable::detail

#pragma once

#include <cstdint>
#include <optional>

#include "engine/engagement.hpp"
#include "engine/solver/meter.hpp"
#include "sandtable/engine/distribution.hpp"

// Exact odds. The solver gives the sampler's own rules each face in turn, and follows the chance of
// every state from roll to roll.

namespace sandtable::detail {

/// How many states a solution may have to hold at once: the product of what the two sides have to
/// lose, times the flowchart's steps if it forks.
std::int64_t states_of(const Engagement& engagement);

bool is_solvable(const Engagement& engagement);

/// Throws InputError, about `subject`, unless `is_solvable`.
void require_solvable(const Engagement& engagement, std::string_view subject);

Distribution solve(const Engagement& engagement, const Pulse& pulse = {});

/// Empty if it proves to be far more work than to sample that many trials.
std::optional<Distribution> solve_unless_slower(const Engagement& engagement, double trials,
                                                const Pulse& pulse = {});

Distribution solve(const d20::Duel& duel, Meter& meter);
Distribution solve(const us3d6::Duel& duel, Meter& meter);
Distribution solve(const personal::Duel& duel, Meter& meter);

}  // namespace sandtable::detail

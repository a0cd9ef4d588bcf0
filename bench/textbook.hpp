#pragma once

#include <cstdint>

#include "engine/engagement.hpp"
#include "sandtable/engine/distribution.hpp"

namespace sandtable::bench {

/// The yardstick for every speed figure: the duels as a textbook would code them, with a Mersenne
/// twister, one die at a time and plain branches, into the same tallies. It is written apart from
/// src/rules, so the tests also use it as a second opinion.
Distribution play_by_textbook(const detail::Engagement& engagement, std::int64_t trials,
                              std::uint32_t seed);

}  // namespace sandtable::bench

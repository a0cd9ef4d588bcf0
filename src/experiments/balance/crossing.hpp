#pragma once

#include <functional>
#include <optional>

#include "sandtable/analysis/worth.hpp"

// Where a score that falls step by step passes a half.
namespace sandtable::detail {

/// Empty at a step that cannot be taken.
using ScoreAt = std::function<std::optional<Estimate>(int)>;

/// Goes from `start` toward a half, one step at a time and `most_steps` at most.
Worth crossing_near(int start, const ScoreAt& score_at, int most_steps = 1000);

/// For a long scale, all of whose steps can be taken: it doubles its stride, and then halves it.
Worth crossing_within(int least, int start, int most, const std::function<Estimate(int)>& score_at);

}  // namespace sandtable::detail

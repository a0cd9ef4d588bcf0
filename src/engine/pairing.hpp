#pragma once

#include "engine/sampler.hpp"

namespace sandtable::detail {

/// The variance of the difference between side a's scores in one trial of two match-ups, estimated
/// from their first `trials`. On shared dice it is far less than the sum of their own variances.
double variance_of_difference(const Sampler& x, const Sampler& y, std::int64_t trials);

}  // namespace sandtable::detail

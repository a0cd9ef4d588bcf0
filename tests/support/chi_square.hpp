#pragma once

#include "sandtable/engine/distribution.hpp"

namespace sandtable::test {

/// Tests fail below this p-value, which allows for there being thousands of them.
inline constexpr double implausible = 1e-7;

/// The p-value of counts against exact chances, with thin bins pooled. It is 0 if an impossible
/// value came up.
double fit_to_chances(const Histogram& counts, const Histogram& chances);

/// The lowest p-value over outcomes, rounds, losses and fates. `other` may be sampled or exact.
double worst_fit(const Distribution& sampled, const Distribution& other);

}  // namespace sandtable::test

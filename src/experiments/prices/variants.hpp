#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "experiments/armies/recruiter.hpp"

namespace sandtable::detail {

struct Variant {
  Unit unit;
  std::size_t family;  ///< The place in the pool of the unit that it was made from.
};

/// Copies of the pool's units, each with another piece of gear or trait, and one other stat. A
/// roster alone has too few units to tell what each of those adds.
std::vector<Variant> variants_of(const Rules& rules, System system, std::span<const Recruit> pool,
                                 std::uint64_t seed);

}  // namespace sandtable::detail

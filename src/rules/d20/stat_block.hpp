#pragma once

#include "rules/derivation.hpp"
#include "rules/parts.hpp"

namespace sandtable::detail::d20 {

/// Fills in the d20 stats of a unit whose build and qualities are set.
void work_out_stats(const Rules& rules, const Parts& parts, Unit& unit, Derivation* derivation);

/// Likewise its strength rating, cost and upkeep.
void work_out_worth(const Rules& rules, const Parts& parts, Unit& unit, Derivation* derivation);

}  // namespace sandtable::detail::d20

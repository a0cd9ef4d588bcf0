#pragma once

#include "rules/derivation.hpp"
#include "rules/parts.hpp"

namespace sandtable::detail::us3d6 {

/// Fills in the troops, formation and Unit Strength of a unit whose build is set.
void work_out_strength(const UnitStrengthRules& rules, const Parts& parts, Unit& unit,
                       Derivation* derivation);

}  // namespace sandtable::detail::us3d6

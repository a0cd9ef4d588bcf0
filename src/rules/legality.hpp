#pragma once

#include <string>
#include <vector>

#include "sandtable/rules/unit.hpp"

namespace sandtable::detail {

struct BrokenRule {
  std::string key;  ///< The key of the build to blame, if there is one.
  std::string rule;
};

inline bool is_conscript(const Veterancy& veterancy) { return veterancy.tier == 0; }

/// Every rule of unit building that `build` breaks.
std::vector<BrokenRule> broken_rules(const Rules& rules, const Build& build);

/// Every limit that a built unit's numbers are outside of.
std::vector<BrokenRule> broken_limits(const Rules& rules, const Unit& unit);

/// Empty if the quality of that name may be inflicted.
std::string why_not_inflicted(const Rules& rules, const std::string& name);

}  // namespace sandtable::detail

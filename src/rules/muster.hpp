#pragma once

#include <string>
#include <vector>

#include "rules/derivation.hpp"
#include "rules/legality.hpp"

namespace sandtable::detail {

inline constexpr const char* default_melee_weapon = "one_handed";
inline constexpr const char* default_ranged_weapon = "thrown";

struct Mustered {
  Unit unit;  ///< Of no use unless `broken` is empty.
  std::vector<BrokenRule> broken;
};

/// `build_unit` for callers that place the errors themselves, or want the working shown.
Mustered muster(const Rules& rules, std::string name, const Build& build,
                Derivation* derivation = nullptr);

struct Wounded {
  int health;
  int strength;
};

/// What the unit has left. If one of the two is empty, it takes the other's share.
Wounded left_after(const Unit& unit, const std::optional<Portion>& health,
                   const std::optional<Portion>& strength);

}  // namespace sandtable::detail

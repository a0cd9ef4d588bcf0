#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>

#include "sandtable/rules/unit.hpp"

namespace sandtable::detail {

/// The rows of the rules that a legal build names. A weapon or engine that it lacks is null.
struct Parts {
  const Ancestry& ancestry;
  const TypeRules& type;
  const Veterancy& veterancy;
  const MeleeWeapon* melee;
  const RangedWeapon* ranged;
  const SiegeEngine* engine;
  const Armor& armor;
  const GearTier& weapon_tier;
  const GearTier& armor_tier;
};

inline Parts parts_of(const Rules& rules, const Build& build) {
  const D20Rules& d20 = rules.d20;
  return {rules.ancestries.at(build.ancestry),
          d20.types[build.type],
          d20.veterancy.at(build.veterancy),
          build.melee ? &d20.melee.at(*build.melee) : nullptr,
          build.ranged ? &d20.ranged.at(*build.ranged) : nullptr,
          build.engine ? &d20.engines.at(*build.engine) : nullptr,
          d20.armor.at(build.armor),
          d20.weapon_tiers.at(static_cast<std::size_t>(build.weapon_tier - 1)),
          d20.armor_tiers.at(static_cast<std::size_t>(build.armor_tier - 1))};
}

inline const std::optional<std::string>& equipment_of(const Build& build) {
  return build.mans ? build.mans : build.carries;
}

/// A sum too large for a stat stays too large, for `broken_limits` to find.
inline int to_stat(std::int64_t sum) {
  constexpr std::int64_t largest = std::numeric_limits<int>::max();
  return static_cast<int>(std::clamp(sum, -largest, largest));
}

}  // namespace sandtable::detail

#pragma once

#include <span>

#include "sandtable/rules/tables.hpp"

// What a type of unit pays for gear. A tier's price includes every step below it.

namespace sandtable::detail::d20 {

inline Gold cost_up_to(int tier, std::span<const GearTier> tiers) {
  Gold cost = 0;
  for (const GearTier& step : tiers.first(static_cast<std::size_t>(tier))) cost += step.cost;
  return cost;
}

inline Gold weapon_tier_price(const D20Rules& rules, int tier, const TypeRules& type) {
  return cost_up_to(tier, rules.weapon_tiers) * type.weapon_tier_cost_multiple;
}

inline Gold armor_tier_price(const D20Rules& rules, int tier, const TypeRules& type) {
  return cost_up_to(tier, rules.armor_tiers) * type.armor_cost_multiple;
}

inline Gold armor_price(const Armor& armor, const TypeRules& type) {
  return armor.cost * type.armor_cost_multiple;
}

}  // namespace sandtable::detail::d20

#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "sandtable/rules/unit.hpp"

namespace sandtable::detail {

struct UnitNumber {
  std::string_view name;
  std::optional<std::int64_t> value;  ///< Empty if it does not apply to the unit.
};

/// A unit's stats and prices, under the names that the reports use.
inline auto numbers_of(const Unit& unit) {
  const auto part = [](const std::optional<Weapon>& weapon, int Weapon::*stat) {
    return weapon ? std::optional<std::int64_t>(*weapon.*stat) : std::nullopt;
  };
  return std::to_array<UnitNumber>({
      {"melee_attack", part(unit.melee, &Weapon::attack)},
      {"melee_damage", part(unit.melee, &Weapon::damage)},
      {"ranged_attack", part(unit.ranged, &Weapon::attack)},
      {"ranged_damage", part(unit.ranged, &Weapon::damage)},
      {"defense", unit.defense},
      {"health", unit.health},
      {"morale", unit.morale},
      {"movement", unit.movement},
      {"strength_rating", unit.strength_rating},
      {"cost", unit.cost},
      {"upkeep", unit.upkeep},
      {"unit_strength", unit.unit_strength},
      {"damage_reduction", unit.damage_reduction},
      {"troops", unit.troops},
  });
}

}  // namespace sandtable::detail

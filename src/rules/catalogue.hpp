#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "sandtable/rules/unit.hpp"

namespace sandtable::detail {

/// Calls `visit` with `base` in every legal combination of weapons, engine, armor and tiers that
/// its type allows. An exception from `visit` is the way to stop early.
void for_each_gear(const Rules& rules, Build base, const std::function<void(const Build&)>& visit);

/// One thing that a build can have, and that has a price.
struct Option {
  enum class Kind : std::uint8_t {
    type,
    melee,
    ranged,
    engine,
    armor,
    weapon_tier,
    armor_tier,
    quality
  };

  Kind kind;
  std::string word;  ///< A row's name, or a tier's number.

  /// As a unit in words has it: "longbow", "weapon_tier=3".
  [[nodiscard]] std::string name() const;
  [[nodiscard]] bool is_in(const Build& build) const;
  /// With the change of type that it needs, if any. The build may be illegal.
  [[nodiscard]] Build given_to(Build build) const;
  [[nodiscard]] Gold& price_in(Rules& rules) const;
};

/// False for what bare infantry has, and for the type artillery, for which its engines stand.
bool is_an_addition(const Option& option);

/// Every type, every piece of gear, every tier above the first, and `qualities`.
std::vector<Option> options_in(const Rules& rules, const std::vector<std::string>& qualities);

}  // namespace sandtable::detail

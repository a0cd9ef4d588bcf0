#pragma once

#include <string_view>

#include "base/assert.hpp"
#include "sandtable/rules/vocabulary.hpp"

namespace sandtable::detail {

/// What the analyses and reports need to know of a system. They ask here, and do not compare with
/// its name, so that a new system is never taken for another.
struct SystemFacts {
  std::string_view title;  ///< As in "In personal combat, ...".

  bool is_for_fighters;     ///< Otherwise units and armies fight in it.
  bool uses_unit_strength;  ///< Otherwise a side loses health.
  bool has_tiles;  ///< Units have stat blocks, and move: so distances, stances and maps count.
  double finest_tolerance = 0;  ///< In tiers: how close to fair an ancestry can be brought.

  [[nodiscard]] constexpr std::string_view what_is_lost() const {
    return uses_unit_strength ? "Unit Strength" : "health";
  }
};

constexpr SystemFacts facts_of(System system) {
  switch (system) {
    case System::d20:
      return {
          .title = "d20", .is_for_fighters = false, .uses_unit_strength = false, .has_tiles = true};
    case System::us3d6:
      // Unit Strength is whole, and a point of it is about a tier.
      return {.title = "3d6",
              .is_for_fighters = false,
              .uses_unit_strength = true,
              .has_tiles = false,
              .finest_tolerance = 0.5};
    case System::personal:
      return {.title = "personal combat",
              .is_for_fighters = true,
              .uses_unit_strength = false,
              .has_tiles = false};
  }
  SANDTABLE_UNREACHABLE();
}

}  // namespace sandtable::detail

#pragma once

#include <string_view>

#include "base/assert.hpp"
#include "sandtable/rules/vocabulary.hpp"

namespace sandtable::detail {

/// What the analyses and reports need to know of a system. They ask here, and do not compare with
/// its name, so that a new system is never taken for another.
struct SystemFacts {
  bool is_for_fighters;     ///< Otherwise units and armies fight in it.
  bool uses_unit_strength;  ///< Otherwise a side loses health.

  [[nodiscard]] constexpr std::string_view what_is_lost() const {
    return uses_unit_strength ? "Unit Strength" : "health";
  }
};

constexpr SystemFacts facts_of(System system) {
  switch (system) {
    case System::d20:
      return {.is_for_fighters = false, .uses_unit_strength = false};
    case System::us3d6:
      return {.is_for_fighters = false, .uses_unit_strength = true};
    case System::personal:
      return {.is_for_fighters = true, .uses_unit_strength = false};
  }
  SANDTABLE_UNREACHABLE();
}

}  // namespace sandtable::detail

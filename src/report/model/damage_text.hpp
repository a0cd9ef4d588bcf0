#pragma once

#include <string>

#include "sandtable/rules/tables.hpp"

namespace sandtable::detail {

/// "5", or "2d6+1d4+1".
inline std::string damage_text(const Weapon& weapon) {
  if (weapon.dice.empty()) return std::to_string(weapon.damage);
  std::string text;
  for (const Dice& dice : weapon.dice) text += (text.empty() ? "" : "+") + to_string(dice);
  return text;
}

}  // namespace sandtable::detail

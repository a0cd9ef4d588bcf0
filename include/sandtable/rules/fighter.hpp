#pragma once

#include <string>
#include <string_view>

#include "sandtable/rules/vocabulary.hpp"

namespace sandtable {

/// Such as 2d6+1.
struct Dice {
  int count = 1;
  int sides = 6;
  int bonus = 0;

  auto operator<=>(const Dice&) const = default;
};

/// Reads "2d6+1", "d8" or "1D10 - 2". Throws InputError at nonsense, and past 20 dice of 100 sides.
Dice parse_dice(std::string_view text);
std::string to_string(const Dice& dice);

/// One person in personal combat.
struct Fighter {
  std::string name;
  int ov = 0;   ///< Offense value.
  int dv = 10;  ///< Defense value.
  int av = 0;   ///< Armor value.
  int con = 0;  ///< A modifier.
  int health = 10;
  Dice damage;
  Location aim = Location::torso;
};

}  // namespace sandtable

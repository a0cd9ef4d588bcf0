#pragma once

#include <string>

#include "sandtable/rules/dice.hpp"
#include "sandtable/rules/vocabulary.hpp"

namespace sandtable {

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

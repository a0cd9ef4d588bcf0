#pragma once

#include <compare>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sandtable/base/decimal.hpp"
#include "sandtable/rules/tables.hpp"
#include "sandtable/rules/tile.hpp"

namespace sandtable {

/// Some of a unit's health or Unit Strength: 21, or 45%.
struct Portion {
  Decimal amount;
  bool is_percent = false;

  bool operator==(const Portion&) const = default;
};

/// Numbers that replace those that a unit's ancestry, veterancy, gear and qualities add up to.
struct FinalNumbers {
  std::optional<int> attack, damage, defense, health, morale, movement, increment;
  std::optional<int> melee_attack, melee_damage, ranged_attack, ranged_damage;
  std::optional<int> strength_rating, unit_strength;
  std::optional<Gold> cost, upkeep;
  // As in Stats, the number of the same name is their mean with their bonus.
  Dice damage_dice = no_dice, melee_dice = no_dice, ranged_dice = no_dice;

  bool operator==(const FinalNumbers&) const = default;
};

/// A unit as a study describes it. Words are the names of rows in `Rules`.
struct Build {
  std::string ancestry = "human";
  UnitType type = UnitType::infantry;
  std::string veterancy = "recruit";
  std::optional<std::string> melee;   ///< one_handed, for a type that has a melee weapon.
  std::optional<std::string> ranged;  ///< thrown, for a type that has a ranged weapon.
  std::optional<std::string> engine;
  std::string armor = "unarmored";
  int weapon_tier = 1;
  int armor_tier = 1;
  std::vector<std::string> qualities;
  std::optional<Stance> stance;  ///< If empty, it advances, or best play chooses.

  // For battles.
  std::optional<Doctrine> doctrine;    ///< Its army's, if empty.
  std::optional<std::string> mans;     ///< Equipment that it pushes from the start.
  std::optional<std::string> carries;  ///< Equipment that it puts down where it is needed.
  std::vector<std::string> targets;    ///< Units, types or qualities, the most wanted first.
  std::optional<std::string> guards;   ///< A unit of its side, or a tile as in "C5".
  std::optional<int> arrives;          ///< The round in which it comes onto the field.
  std::optional<Tile> arrives_at;

  // The 3d6 system's keys. Those left empty follow from the keys above.
  std::optional<int> troops;
  std::optional<Decimal> level;
  std::optional<Decimal> av;
  std::optional<bool> formation;
  std::optional<bool> large_shields;
  std::optional<bool> warriors;
  bool berserks = false;
  bool pikes = false;
  bool charging = true;
  int leadership = 0;

  FinalNumbers given;
  // What it begins a fight with. If one is empty, it takes the other's share.
  std::optional<Portion> health_left;
  std::optional<Portion> strength_left;

  [[nodiscard]] Stance stance_as_written() const { return stance.value_or(Stance::advance); }

  bool operator==(const Build&) const = default;
};

/// A built unit's stat block, before any condition.
struct Unit {
  std::string name;
  Build build;                         ///< With its default weapons filled in.
  std::vector<std::string> qualities;  ///< From its ancestry, type and build, each once.

  std::optional<Weapon> melee;
  std::optional<Weapon> ranged;
  Grade weapon_grade = Grade::mundane;
  int increment = 0;
  int reach = 1;  ///< Of its shots, in tiles.
  bool reloads = false;

  int defense = 0;
  int defense_against_shots = 0;  ///< Differs for a hybrid, whose shield is for melee alone.
  int damage_reduction = 0;
  Grade armor_grade = Grade::mundane;
  int health = 0;
  int morale = 0;
  int movement = 0;
  int run_multiple = 0;

  int strength_rating = 0;
  Gold cost = 0;
  Gold upkeep = 0;

  int unit_strength = 0;
  int troops = 0;
  bool formation = false;

  std::vector<Effect> effects;  ///< Its ancestry's, then its qualities'.
  int health_missing = 0;       ///< When a fight begins, as is the next.
  int strength_missing = 0;

  [[nodiscard]] int health_left() const { return health - health_missing; }
  [[nodiscard]] int strength_left() const { return unit_strength - strength_missing; }
};

/// Throws InputError, naming every rule that the build breaks.
Unit build_unit(const Rules& rules, std::string name, const Build& build);

bool has_quality(const Unit& unit, std::string_view quality);

}  // namespace sandtable

#pragma once

#include <compare>
#include <optional>
#include <span>
#include <vector>

#include "rules/d20/blow.hpp"
#include "rules/d20/damage.hpp"
#include "rules/effects/coded.hpp"
#include "sandtable/rules/terms.hpp"
#include "sandtable/rules/unit.hpp"

namespace sandtable::detail::d20 {

/// A unit as it fights one particular enemy.
struct Combatant {
  UnitType type = UnitType::infantry;
  Stance stance = Stance::advance;
  bool shoots = false;
  bool reloads = false;
  bool charges = false;
  bool braces = false;
  bool fearless = false;

  int melee_attack = 0;
  int ranged_attack = 0;
  int defense = 0;
  int defense_against_shots = 0;
  int health = 0;
  int health_left = 0;  ///< When the fight begins.
  int diminished_at = 0;
  int morale = 0;
  int engaged_attack = 0;
  int engaged_morale = 0;

  int movement = 0;
  int run_multiple = 0;
  int increment = 0;
  int reach = 1;

  Damage melee_damage;
  Damage shot_damage;
  std::int16_t pursuit_damage = 0;
  // What those were worked out from, for a blow whose effects change them.
  int melee_weapon_damage = 0;
  int shot_weapon_damage = 0;
  int enemy_reduction = 0;
  // With any, a blow rolls these, and the numbers above are of their mean.
  std::vector<Dice> melee_dice, shot_dice;

  [[nodiscard]] bool has_dice() const { return !melee_dice.empty() || !shot_dice.empty(); }
  std::strong_ordering operator<=>(const Combatant&) const = default;
};

/// A d20 match-up in plain integers. Two equal ones have the same odds.
struct Duel {
  BySide<Combatant> units{};
  int distance = 0;
  First first = First::random;
  int max_rounds = 0;
  D20Combat rules;
  DamageRules damage;
  std::optional<int> room;
  FightEffects effects;
  bool notes_charging =
      false;  ///< An effect asks about it. Otherwise only `charge` makes it matter.

  [[nodiscard]] BySide<int> health_left() const {
    return {{units[Side::a].health_left, units[Side::b].health_left}};
  }

  std::strong_ordering operator<=>(const Duel&) const = default;
};

Combatant combatant(const D20Rules& rules, const Unit& unit, Stance stance, const Unit& enemy);

Duel make_duel(const Rules& rules, const Unit& a, const Unit& b, const Terms& terms);

/// The target's damage reduction, or 0 if the weapon's grade ignores it.
int reduction_against(const Unit& striker, const Unit& target);

/// A ranged unit has only its ranged weapon to fight with.
inline Weapon melee_weapon_of(const Unit& unit) {
  return unit.melee.value_or(unit.ranged.value_or(Weapon{}));
}

/// Who acts first in a trial whose coin fell as given.
constexpr Side leader_of(First first, bool coin) {
  return first == First::b || (first == First::random && coin) ? Side::b : Side::a;
}

/// Each side that may act first. They are equally likely.
std::span<const Side> leaders_of(First first);

/// What becomes of a unit that loses with health to spare.
constexpr Fate fate_on_failed_morale(UnitType type) {
  return type == UnitType::artillery ? Fate::shattered : Fate::withdrew;
}

}  // namespace sandtable::detail::d20

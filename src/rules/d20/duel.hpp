#pragma once

#include <compare>

#include "rules/d20/blow.hpp"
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
  int diminished_at = 0;
  int morale = 0;
  int engaged_attack = 0;
  int engaged_morale = 0;

  int movement = 0;
  int run = 0;
  int increment = 0;
  int reach = 1;

  Damage melee_damage;
  Damage shot_damage;
  std::int16_t pursuit_damage = 0;

  auto operator<=>(const Combatant&) const = default;
};

/// A d20 match-up in plain integers. Two equal ones have the same odds.
struct Duel {
  BySide<Combatant> units{};
  int distance = 0;
  First first = First::random;
  int max_rounds = 0;
  D20Combat rules;

  auto operator<=>(const Duel&) const = default;
};

Duel make_duel(const Rules& rules, const Unit& a, const Unit& b, const Terms& terms);

/// True for the qualities that have a behaviour in a duel.
bool acts_in_duels(std::string_view quality);

/// The target's damage reduction, or 0 if the weapon's grade ignores it.
int reduction_against(const Unit& striker, const Unit& target);

/// Who acts first in a trial whose coin fell as given.
constexpr Side leader_of(First first, bool coin) {
  return first == First::b || (first == First::random && coin) ? Side::b : Side::a;
}

/// What becomes of a unit that loses with health to spare.
constexpr Fate fate_on_failed_morale(const Combatant& unit) {
  return unit.type == UnitType::artillery ? Fate::shattered : Fate::withdrew;
}

}  // namespace sandtable::detail::d20

#include "rules/d20/duel.hpp"

#include <algorithm>

#include "rules/behaviours.hpp"

namespace sandtable::detail::d20 {
namespace {

void arm(const D20Rules& rules, const Unit& unit, int reduction, Combatant& fighter) {
  fighter.enemy_reduction = reduction;
  if (fighter.shoots && unit.ranged) {
    fighter.ranged_attack = unit.ranged->attack;
    fighter.shot_damage =
        damage_table(rules.damage, {fighter.type, unit.ranged->damage, reduction});
    fighter.shot_dice = unit.ranged->dice;
    fighter.shot_weapon_damage = unit.ranged->damage;
    fighter.reloads = unit.reloads;
    fighter.increment = unit.increment;
    fighter.reach = unit.reach;
  }
  if (fighter.type == UnitType::artillery) return;
  const Weapon at_hand = melee_weapon_of(unit);
  fighter.melee_attack = at_hand.attack;
  fighter.melee_damage = damage_table(rules.damage, {fighter.type, at_hand.damage, reduction});
  fighter.melee_dice = at_hand.dice;
  fighter.melee_weapon_damage = at_hand.damage;
  fighter.pursuit_damage = pursuit_damage(rules.damage, at_hand.damage, reduction);
}

}  // namespace

Combatant combatant(const D20Rules& rules, const Unit& unit, Stance stance, const Unit& enemy) {
  const UnitType type = unit.build.type;
  const bool assaults = stance == Stance::assault;
  Combatant fighter;
  fighter.type = type;
  fighter.stance = assaults ? Stance::advance : stance;
  fighter.shoots = type == UnitType::hybrid ? !assaults : is_shooter(type);
  fighter.charges = has(unit, Behaviour::charge);
  fighter.braces = has(unit, Behaviour::brace);
  fighter.fearless = has(unit, Behaviour::fearless);
  fighter.defense = unit.defense;
  fighter.defense_against_shots = unit.defense_against_shots;
  fighter.health = unit.health;
  fighter.health_left = unit.health_left();
  fighter.diminished_at = static_cast<int>((rules.diminished_share * unit.health).floor());
  fighter.morale = unit.morale;
  fighter.engaged_attack = rules.types[type].engaged_attack;
  fighter.engaged_morale = rules.types[type].engaged_morale;
  fighter.movement = unit.movement;
  fighter.run_multiple = unit.run_multiple;
  arm(rules, unit, reduction_against(unit, enemy), fighter);
  return fighter;
}

std::span<const Side> leaders_of(First first) {
  static constexpr auto sides = every<Side>();
  return std::span(sides).subspan(first == First::b ? 1 : 0, first == First::random ? 2 : 1);
}

int reduction_against(const Unit& striker, const Unit& target) {
  return striker.weapon_grade >= target.armor_grade ? 0 : target.damage_reduction;
}

Duel make_duel(const Rules& rules, const Unit& a, const Unit& b, const Terms& terms) {
  Duel duel{{{combatant(rules.d20, a, a.build.stance_as_written(), b),
              combatant(rules.d20, b, b.build.stance_as_written(), a)}},
            terms.distance,
            terms.first,
            rules.max_rounds,
            rules.d20.combat,
            rules.d20.damage,
            terms.room,
            code_effects(System::d20, rules, std::array{&a, &b}, terms.setting)};
  duel.notes_charging =
      duel.effects.asks(State::charging, Side::a) || duel.effects.asks(State::charging, Side::b);
  return duel;
}

}  // namespace sandtable::detail::d20

#include "rules/d20/aim.hpp"

#include <algorithm>

#include "base/limits.hpp"

namespace sandtable::detail::d20 {
namespace {

int range_penalty(const D20Combat& rules, const Combatant& shooter, int distance) {
  if (shooter.increment == 0) return 0;
  const int increments = (distance + shooter.increment - 1) / shooter.increment;
  return rules.range_penalty * (increments - (rules.first_increment_free ? 1 : 0));
}

bool is_charge(const Position& at) {
  return at.due == Attack::melee && at.bearing[at.acting].charging;
}

bool has_advantage(const Duel& duel, const Position& at) {
  const bool against_shock =
      duel.units[at.acting].type == UnitType::cavalry || at.bearing[at.acting].charging;
  return is_charge(at) ||
         (at.due == Attack::retaliation && at.bearing[at.striker()].braced && against_shock);
}

int attack_bonus(const Duel& duel, const Position& at, Modifiers* list) {
  const Combatant& striker = duel.units[at.striker()];
  const bool shot = at.due == Attack::shot;
  return ModifierSum(list)
      .add("attack", shot ? striker.ranged_attack : striker.melee_attack)
      .add("range", range_penalty(duel.rules, striker, at.distance), shot)
      .add("engaged", striker.engaged_attack, at.engaged)
      .add("charge", duel.rules.charge.attack, is_charge(at))
      .add("fatigued", duel.rules.fatigued.attack, at.bearing[at.striker()].fatigued)
      .total();
}

int defense_of(Side side, const Duel& duel, const Position& at, Modifiers* list) {
  const Combatant& target = duel.units[side];
  const Bearing& bearing = at.bearing[side];
  return ModifierSum(list)
      .add("defense", at.due == Attack::shot ? target.defense_against_shots : target.defense)
      .add("braced", duel.rules.brace.defense, bearing.braced)
      .add("charging", duel.rules.charge.defense, bearing.charging)
      .add("running", duel.rules.running.defense, bearing.running)
      .add("fatigued", duel.rules.fatigued.defense, bearing.fatigued)
      .total();
}

int morale_face_of(Side side, const Duel& duel, const Position& at, Modifiers* list) {
  const Combatant& target = duel.units[side];
  if (target.fearless) return 1;
  const int bonus = ModifierSum(list)
                        .add("morale", target.morale)
                        .add("engaged", target.engaged_morale, at.engaged)
                        .add("fatigued", duel.rules.fatigued.morale, at.bearing[side].fatigued)
                        .total();
  return std::clamp(duel.rules.morale_dc - bonus, 1, duel.rules.natural_20_passes_morale ? 20 : 21);
}

std::int16_t narrow(int number) { return static_cast<std::int16_t>(number); }

}  // namespace

Blow aim(const Duel& duel, const Position& position, BlowModifiers* itemised) {
  const auto list = [&](Modifiers BlowModifiers::*kind) {
    return itemised != nullptr ? &(itemised->*kind) : nullptr;
  };
  const D20Combat& rules = duel.rules;
  const Side struck = enemy_of(position.striker());
  const Combatant& striker = duel.units[position.striker()];
  const Combatant& target = duel.units[struck];
  const bool at_tile = striker.type == UnitType::artillery;

  const int attack = attack_bonus(duel, position, list(&BlowModifiers::attack));
  const int defense =
      at_tile ? ModifierSum(list(&BlowModifiers::defense)).add("tile", rules.tile_defense).total()
              : defense_of(struck, duel, position, list(&BlowModifiers::defense));
  // Past this edge, no face, condition or margin that a study may set can change the table's row.
  constexpr int decisive = 4 * limits::stat;
  const bool pursued = position.engaged && fate_on_failed_morale(target.type) == Fate::shattered;

  return {
      .edge = narrow(std::clamp(attack - defense, -decisive, decisive)),
      .advantage = has_advantage(duel, position),
      .striker_diminished_at = narrow(striker.diminished_at),
      .striker_diminished_edge = narrow(rules.diminished.attack),
      .target_diminished_at = narrow(target.diminished_at),
      .target_diminished_edge = narrow(at_tile ? 0 : -rules.diminished.defense),
      .critical_margin = narrow(rules.critical_margin),
      .glancing_margin = narrow(rules.glancing_margin),
      .damage = position.due == Attack::shot ? striker.shot_damage : striker.melee_damage,
      .morale_face = narrow(morale_face_of(struck, duel, position, list(&BlowModifiers::morale))),
      .pursuit_damage = narrow(pursued ? striker.pursuit_damage : 0)};
}

}  // namespace sandtable::detail::d20

#pragma once

#include "rules/d20/turn.hpp"
#include "rules/modifiers.hpp"

namespace sandtable::detail::d20 {

/// A blow's modifiers one by one, but for diminished, which `strike` adds.
struct BlowModifiers {
  Modifiers attack, defense, morale;
  Modifiers damage, reduction;  ///< Those of effects alone.
};

/// One of the two units in an attack.
struct CombatantState {
  const Combatant& unit;
  Conditions conditions;
  bool engaged = false;
};

/// All that bears on an attack, but for the dice and the two healths.
struct Situation {
  Attack kind;
  CombatantState striker, target;
  int distance = 1;
  bool flanks = false;   ///< The target of a melee attack faces another way.
  EffectSpan effects;    ///< Those of both units that count.
  int wall_defense = 0;  ///< For a shot that comes over the wall that its target mans.
};

DamageTerms damage_terms(const Situation& at, BlowModifiers* itemised = nullptr);

/// For a check that no blow has caused, so with no enemy's effects.
Nerve nerve_of(const D20Combat& rules, const FightEffects& fight, const CombatantState& unit,
               const Bearer& bearer);
Nerves nerves_in(const D20Combat& rules, const FightEffects& fight, const Situation& at,
                 const Bearer& striker, const Bearer& target);

inline DamageDice damage_dice(const Combatant& striker, Attack kind, EffectSpan counted) {
  return {kind == Attack::shot ? striker.shot_dice : striker.melee_dice, counted};
}

/// It leaves out the pursuit of a unit that shatters. With damage dice, the blow has the damage of
/// their highest roll until they are rolled.
Blow aim(const D20Combat& rules, const DamageRules& damage, const Situation& at,
         BlowModifiers* itemised = nullptr);

/// Adds to the list what `strike` adds for these healths.
void itemise_diminished(const Blow& blow, int striker_health, int target_health,
                        BlowModifiers& list);

/// Of the blow that is due in a duel, as are the next two.
Situation situation_in(const Duel& duel, const TurnState& turn, EffectSpan counted);
Nerves nerves_in(const Duel& duel, const TurnState& turn, BySide<bool> is_diminished,
                 EffectSpan counted);
Blow aim(const Duel& duel, const TurnState& turn, EffectSpan counted,
         BlowModifiers* itemised = nullptr);

}  // namespace sandtable::detail::d20

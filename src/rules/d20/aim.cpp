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

bool has_charged(const CombatantState& fighter) {
  return fighter.conditions.charging && fighter.unit.charges;
}

bool is_charge(const Situation& at) { return at.kind == Attack::melee && has_charged(at.striker); }

bool has_advantage(const D20Combat& rules, const Situation& at) {
  const bool against_shock = at.target.unit.type == UnitType::cavalry || has_charged(at.target);
  return (is_charge(at) && rules.charge_gives_advantage) ||
         (at.kind == Attack::retaliation && at.striker.conditions.braced && against_shock &&
          rules.brace_gives_advantage);
}

int attack_bonus(const D20Combat& rules, const Situation& at, Modifiers* list) {
  const auto& [unit, conditions, engaged] = at.striker;
  const bool shot = at.kind == Attack::shot;
  return ModifierSum(list)
      .add("attack", shot ? unit.ranged_attack : unit.melee_attack)
      .add("range", shot ? range_penalty(rules, unit, at.distance) : 0)
      .add("engaged", unit.engaged_attack, engaged)
      .add("charge", rules.charge.attack, is_charge(at))
      .add("flank", rules.flank_bonus, at.flanks)
      .add("manning", rules.manning.attack, conditions.manning)
      .add("fatigued", rules.fatigued.attack, conditions.fatigued)
      .add(at.effects, EffectKind::attack)
      .total();
}

int defense_of(const D20Combat& rules, const Situation& at, Modifiers* list) {
  const auto& [unit, conditions, engaged] = at.target;
  return ModifierSum(list)
      .add("defense", at.kind == Attack::shot ? unit.defense_against_shots : unit.defense)
      .add("wall", at.wall_defense)
      .add("braced", rules.brace.defense, conditions.braced)
      .add("charging", rules.charge.defense, has_charged(at.target))
      .add("running", rules.running.defense, conditions.running)
      .add("pursuing", rules.pursuing.defense, conditions.pursuing)
      .add("manning", rules.manning.defense, conditions.manning)
      .add("fatigued", rules.fatigued.defense, conditions.fatigued)
      .add(at.effects, EffectKind::defense)
      .total();
}

Nerve nerve_with(const D20Combat& rules, const CombatantState& unit, EffectSpan effects,
                 Modifiers* list = nullptr) {
  if (unit.unit.fearless) return {};
  const int bonus = ModifierSum(list)
                        .add("morale", unit.unit.morale)
                        .add("engaged", unit.unit.engaged_morale, unit.engaged)
                        .add("fatigued", rules.fatigued.morale, unit.conditions.fatigued)
                        .add(effects, EffectKind::morale)
                        .total();
  const bool better = how_many(effects, EffectKind::morale_advantage) > 0;
  const bool worse = how_many(effects, EffectKind::morale_disadvantage) > 0;
  return {rules.morale_dc - bonus, rules.natural_20_passes_morale ? 20 : 21, better && !worse,
          worse && !better, how_many(effects, EffectKind::crumbles) > 0};
}

std::int16_t narrow(int number) { return static_cast<std::int16_t>(number); }

Modifiers* list_in(BlowModifiers* itemised, Modifiers BlowModifiers::*kind) {
  return itemised != nullptr ? &(itemised->*kind) : nullptr;
}

/// What effects and damage dice do beyond adding to a roll. Out of line, so that a blow without
/// them stays short.
[[gnu::noinline]] void add_effects(const DamageRules& rules, const Situation& at, Blow& blow,
                                   BlowModifiers* itemised) {
  blow.damage = damage_table(rules, damage_terms(at, itemised),
                             damage_dice(at.striker.unit, at.kind, at.effects).highest());
  const bool higher = blow.advantage || how_many(at.effects, EffectKind::advantage) > 0;
  const bool lower = how_many(at.effects, EffectKind::disadvantage) > 0;
  blow.advantage = higher && !lower;
  blow.disadvantage = lower && !higher;
  blow.crumbles = how_many(at.effects, EffectKind::crumbles) > 0;
  blow.loss_on_failure = health_from(at.effects, EffectKind::crumbles);
  blow.drains = health_from(at.effects, EffectKind::drains);
  blow.drains_halves = narrow(std::min(2, 2 * how_many(at.effects, EffectKind::drains_all) +
                                              how_many(at.effects, EffectKind::drains_half)));
  const std::int16_t usual_face = blow.highest_plain_face;
  for (const CodedEffect* effect : at.effects) {
    if (effect->kind == EffectKind::natural_20_from)
      blow.highest_plain_face = std::min(blow.highest_plain_face, narrow(effect->amount - 1));
    // The toss has left these in only if the second die settles the check.
    if (is_second_morale_die(*effect))
      blow.morale_face = effect->kind == EffectKind::morale_advantage ? 1 : 21;
  }
  blow.rare_parts = {higher != lower, blow.crumbles, blow.drains > 0 || blow.drains_halves > 0,
                     blow.rare_parts.fumble, blow.highest_plain_face != usual_face};
}

}  // namespace

DamageTerms damage_terms(const Situation& at, BlowModifiers* itemised) {
  const Combatant& striker = at.striker.unit;
  const auto sum = [&](EffectKind kind, Modifiers BlowModifiers::*list) {
    return ModifierSum(list_in(itemised, list)).add(at.effects, kind).total();
  };
  const std::span<const Dice> dice = damage_dice(striker, at.kind, {}).of_weapon;
  int weapon = at.kind == Attack::shot ? striker.shot_weapon_damage : striker.melee_weapon_damage;
  if (!dice.empty()) weapon = 0;
  for (const Dice& term : dice) weapon += term.bonus;
  const int reduction =
      striker.enemy_reduction + sum(EffectKind::reduction, &BlowModifiers::reduction);
  const int pierced = std::min(reduction, sum_of(at.effects, EffectKind::pierces));
  ModifierSum(list_in(itemised, &BlowModifiers::reduction)).add("pierced", -pierced);
  return {striker.type, weapon + sum(EffectKind::damage, &BlowModifiers::damage),
          reduction - pierced, share_taken(at.effects),
          sum_of(at.effects, EffectKind::natural_damage)};
}

Nerve nerve_of(const D20Combat& rules, const FightEffects& fight, const CombatantState& unit,
               const Bearer& bearer) {
  EffectList own;
  count_effects(fight, Occasion::is_struck, bearer, nullptr, own);
  return nerve_with(rules, unit, own);
}

Nerves nerves_in(const D20Combat& rules, const FightEffects& fight, const Situation& at,
                 const Bearer& striker, const Bearer& target) {
  return {nerve_of(rules, fight, at.striker, striker), nerve_of(rules, fight, at.target, target),
          nerve_with(rules, at.target, at.effects)};
}

[[gnu::flatten]] Blow aim(const D20Combat& rules, const DamageRules& damage, const Situation& at,
                          BlowModifiers* itemised) {
  const auto list = [&](Modifiers BlowModifiers::*kind) { return list_in(itemised, kind); };
  const Combatant& striker = at.striker.unit;
  const bool at_tile = striker.type == UnitType::artillery;
  const int attack = attack_bonus(rules, at, list(&BlowModifiers::attack));
  const int defense =
      at_tile ? ModifierSum(list(&BlowModifiers::defense)).add("tile", rules.tile_defense).total()
              : defense_of(rules, at, list(&BlowModifiers::defense));
  // Past this edge, no face, condition or margin that a study may set can change the table's row.
  constexpr int decisive = 4 * limits::stat;
  Blow blow{.edge = narrow(std::clamp(attack - defense, -decisive, decisive)),
            .advantage = has_advantage(rules, at),
            .striker_diminished_at = narrow(striker.diminished_at),
            .striker_diminished_edge = narrow(rules.diminished.attack),
            .target_diminished_at = narrow(at.target.unit.diminished_at),
            .target_diminished_edge = narrow(at_tile ? 0 : -rules.diminished.defense),
            .highest_plain_face = narrow(rules.natural_20_from - 1),
            .critical_margin = narrow(rules.critical_margin),
            .glancing_margin = narrow(rules.glancing_margin),
            .damage = at.kind == Attack::shot ? striker.shot_damage : striker.melee_damage,
            .morale_face = narrow(
                nerve_with(rules, at.target, at.effects, list(&BlowModifiers::morale)).face()),
            .striker_full = narrow(striker.health)};
  blow.rare_parts.second_die = blow.advantage;
  blow.rare_parts.fumble = rules.natural_1_misses;
  if (!at.effects.empty() || striker.has_dice()) add_effects(damage, at, blow, itemised);
  return blow;
}

void itemise_diminished(const Blow& blow, int striker_health, int target_health,
                        BlowModifiers& list) {
  ModifierSum(&list.attack)
      .add("diminished", blow.striker_diminished_edge,
           striker_health <= blow.striker_diminished_at);
  ModifierSum(&list.defense)
      .add("diminished", -blow.target_diminished_edge, target_health <= blow.target_diminished_at);
}

Situation situation_in(const Duel& duel, const TurnState& turn, EffectSpan counted) {
  const auto state_of = [&](Side side) {
    return CombatantState{duel.units[side], turn.conditions[side], turn.engaged};
  };
  return {
      turn.due, state_of(turn.striker()), state_of(enemy_of(turn.striker())), turn.distance, false,
      counted};
}

Nerves nerves_in(const Duel& duel, const TurnState& turn, BySide<bool> is_diminished,
                 EffectSpan counted) {
  const auto bearer = [&](Side side) { return bearer_in(duel, turn, side, is_diminished[side]); };
  Nerves nerves = nerves_in(duel.rules, duel.effects, situation_in(duel, turn, counted),
                            bearer(turn.striker()), bearer(enemy_of(turn.striker())));
  if (turn.is_tick_due)
    nerves.striker = nerves.target =
        turn.ticked() == turn.striker() ? nerves.striker : nerves.target;
  return nerves;
}

Blow aim(const Duel& duel, const TurnState& turn, EffectSpan counted, BlowModifiers* itemised) {
  const Situation at = situation_in(duel, turn, counted);
  Blow blow = aim(duel.rules, duel.damage, at, itemised);
  if (const std::int16_t loss = pursuit_of(duel, turn, enemy_of(turn.striker()));
      loss > 0 && !blow.crumbles) {
    blow.loss_on_failure = loss;
    blow.rare_parts.loss_on_failure = true;
  }
  return blow;
}

}  // namespace sandtable::detail::d20

#include "rules/us3d6/duel.hpp"

#include <algorithm>

namespace sandtable::detail::us3d6 {
namespace {

Combatant combatant(const Us3d6Rules& rules, Side side, const UnitStats& unit,
                    const UnitStats& enemy, Angle angle) {
  const UnitType type = unit.type;
  Combatant fighter{.strength = unit.strength,
                    .shoots = is_shooter(type),
                    .halves = is_shooter(type) && type != UnitType::hybrid,
                    .leadership = unit.leadership};
  const bool flanks = side == Side::a && angle != Angle::front;
  const bool is_flanked = side == Side::b && angle != Angle::front;
  if (flanks) fighter.angle_bonus = angle == Angle::flank ? rules.flank : rules.rear;
  if (type != UnitType::cavalry || enemy.type == UnitType::cavalry) return fighter;

  const bool meets_pikes_first = enemy.pikes && !flanks;
  fighter.cavalry_bonus = enemy.pikes ? rules.cavalry_against_pikes : rules.cavalry;
  fighter.first_cavalry_bonus = meets_pikes_first ? rules.cavalry_against_pikes : rules.cavalry;
  if (unit.charging && !is_flanked && !meets_pikes_first && !enemy.formation) {
    fighter.charge_bonus = rules.cavalry_charge;
  }
  return fighter;
}

int bonus_of(const Combatant& unit, Phase phase, EffectSpan own, EffectSpan enemys,
             Modifiers* list) {
  const bool first_melee = phase == Phase::first_melee;
  ModifierSum sum(list);
  sum.add("leadership", unit.leadership)
      .add("flank or rear", unit.angle_bonus, first_melee)
      .add("cavalry", first_melee ? unit.first_cavalry_bonus : unit.cavalry_bonus,
           phase != Phase::volley)
      .add("charge", unit.charge_bonus, first_melee);
  for (const CodedEffect* effect : own)
    sum.add(effect->source_name, effect->amount, !effect->for_enemy);
  for (const CodedEffect* effect : enemys)
    sum.add(effect->source_name, effect->amount, effect->for_enemy);
  return sum.total();
}

}  // namespace

LossTable loss_table(const Rows<LossRow>& rows) {
  LossTable table;
  for (const std::string& name : rows.names()) {
    const LossRow& row = rows.at(name);
    table.rows.at(table.size++) = {static_cast<std::int16_t>(row.from),
                                   static_cast<std::int16_t>(row.loser),
                                   static_cast<std::int16_t>(row.winner)};
  }
  std::sort(table.rows.begin(), table.rows.begin() + static_cast<std::ptrdiff_t>(table.size));
  return table;
}

UnitStats stats_of(const Unit& unit) {
  const Build& build = unit.build;
  return {unit.strength_left(), build.type,  build.leadership,
          build.charging,       build.pikes, unit.formation};
}

BySide<Combatant> combatants(const Us3d6Rules& rules, const UnitStats& a, const UnitStats& b,
                             Angle angle) {
  return {{combatant(rules, Side::a, a, b, angle), combatant(rules, Side::b, b, a, angle)}};
}

Duel make_duel(const Rules& rules, const Unit& a, const Unit& b, const Terms& terms) {
  const Us3d6Rules& book = rules.us3d6;
  const bool a_shoots = is_shooter(a.build.type);
  const bool b_shoots = is_shooter(b.build.type);
  int volleys = a_shoots || b_shoots ? terms.volleys : 0;
  if (a_shoots && b_shoots) volleys = rules.max_rounds;
  return {combatants(book, stats_of(a), stats_of(b), terms.angle),
          volleys,
          rules.max_rounds,
          {book.winning_target_loses, book.missile_halving},
          loss_table(book.losses),
          {{a.unit_strength, b.unit_strength}},
          code_effects(System::us3d6, rules, std::array{&a, &b}, terms.setting)};
}

void count_in_round(const FightEffects& fight, Phase phase, Bearer a, Bearer b,
                    BySide<EffectList>& counted) {
  a.states = b.states = state_if(phase == Phase::volley ? State::shots : State::melee);
  for (EffectList& list : counted.values) list.clear();
  count_effects(fight, Occasion::plays_round, a, &b, counted[Side::a]);
  count_effects(fight, Occasion::plays_round, b, &a, counted[Side::b]);
}

Round round_in(const BySide<Combatant>& units, Switches switches, Phase phase,
               const BySide<EffectList>& counted, BySide<Modifiers>* itemised) {
  const bool melee = phase != Phase::volley;
  const bool always_halved = switches.missile_halving == MissileHalving::always;
  Round round;
  BySide<int> bonus{};
  for (const Side side : every<Side>()) {
    const Combatant& unit = units[side];
    const Combatant& enemy = units[enemy_of(side)];
    bonus[side] = bonus_of(unit, phase, counted[side], counted[enemy_of(side)],
                           itemised != nullptr ? &(*itemised)[side] : nullptr);
    round.halved_in_lead[side] = melee && (unit.halves || (always_halved && enemy.halves));
    round.loses_otherwise[side] = melee || enemy.shoots;
    round.loses_in_lead[side] = melee || (enemy.shoots && switches.winning_target_loses);
  }
  round.edge = static_cast<std::int16_t>(
      std::clamp(bonus[Side::a] - bonus[Side::b], -decisive_edge, decisive_edge));
  return round;
}

Round Rounds::next(BySide<Modifiers>* itemised) {
  const Phase phase = phase_of(++number_, duel_.volleys);
  if (const FightEffects& effects = duel_.effects; !effects.empty()) {
    for (Timers& timers : timers_.values) timers.begin_turn();
    count_in_round(effects, phase, {effects.units[0], timers_[Side::a]},
                   {effects.units[1], timers_[Side::b]}, counted_);
    for (const Side side : every<Side>()) {
      for (const CodedEffect* effect : counted_[side]) timers_[side].spend(*effect);
    }
  }
  return round_in(duel_.units, duel_.switches, phase, counted_, itemised);
}

Flowchart flowchart_of(const Duel& duel) {
  Flowchart chart{{{{static_cast<std::int16_t>(duel.units[Side::a].strength),
                     static_cast<std::int16_t>(duel.units[Side::b].strength)}},
                   duel.volleys,
                   duel.max_rounds,
                   {round_in(duel.units, duel.switches, Phase::volley),
                    round_in(duel.units, duel.switches, Phase::first_melee),
                    round_in(duel.units, duel.switches, Phase::melee)},
                   duel.losses,
                   !duel.effects.empty()}};
  for (Rounds rounds(duel); chart.has_edges && std::ssize(chart.edges) < duel.max_rounds;)
    chart.edges.push_back(rounds.next().edge);
  return chart;
}

}  // namespace sandtable::detail::us3d6

#include "rules/us3d6/duel.hpp"

#include <algorithm>

namespace sandtable::detail::us3d6 {
namespace {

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

Combatant combatant(const Us3d6Rules& rules, Side side, const Unit& unit, const Unit& enemy,
                    Angle angle) {
  const UnitType type = unit.build.type;
  Combatant fighter{.strength = unit.unit_strength,
                    .shoots = is_shooter(type),
                    .halves = is_shooter(type) && type != UnitType::hybrid,
                    .leadership = unit.build.leadership};
  const bool flanks = side == Side::a && angle != Angle::front;
  const bool is_flanked = side == Side::b && angle != Angle::front;
  if (flanks) fighter.angle_bonus = angle == Angle::flank ? rules.flank : rules.rear;
  if (type != UnitType::cavalry || enemy.build.type == UnitType::cavalry) return fighter;

  const bool meets_pikes_first = enemy.build.pikes && !flanks;
  fighter.cavalry_bonus = enemy.build.pikes ? rules.cavalry_against_pikes : rules.cavalry;
  fighter.first_cavalry_bonus = meets_pikes_first ? rules.cavalry_against_pikes : rules.cavalry;
  if (unit.build.charging && !is_flanked && !meets_pikes_first && !enemy.formation) {
    fighter.charge_bonus = rules.cavalry_charge;
  }
  return fighter;
}

int bonus_of(const Combatant& unit, Phase phase, Modifiers* list) {
  const bool first_melee = phase == Phase::first_melee;
  return ModifierSum(list)
      .add("leadership", unit.leadership)
      .add("flank or rear", unit.angle_bonus, first_melee)
      .add("cavalry", first_melee ? unit.first_cavalry_bonus : unit.cavalry_bonus,
           phase != Phase::volley)
      .add("charge", unit.charge_bonus, first_melee)
      .total();
}

}  // namespace

Duel make_duel(const Rules& rules, const Unit& a, const Unit& b, const Terms& terms) {
  const Us3d6Rules& book = rules.us3d6;
  const bool a_shoots = is_shooter(a.build.type);
  const bool b_shoots = is_shooter(b.build.type);
  int volleys = a_shoots || b_shoots ? terms.volleys : 0;
  if (a_shoots && b_shoots) volleys = rules.max_rounds;
  return {
      {{combatant(book, Side::a, a, b, terms.angle), combatant(book, Side::b, b, a, terms.angle)}},
      volleys,
      rules.max_rounds,
      book.winning_target_loses,
      book.missile_halving,
      loss_table(book.losses)};
}

Round round_in(const Duel& duel, Phase phase, BySide<Modifiers>* itemised) {
  const bool melee = phase != Phase::volley;
  const bool always_halved = duel.missile_halving == MissileHalving::always;
  Round round;
  BySide<int> bonus{};
  for (const Side side : every<Side>()) {
    const Combatant& unit = duel.units[side];
    const Combatant& enemy = duel.units[enemy_of(side)];
    bonus[side] = bonus_of(unit, phase, itemised != nullptr ? &(*itemised)[side] : nullptr);
    round.halved_in_lead[side] = melee && (unit.halves || (always_halved && enemy.halves));
    round.loses_otherwise[side] = melee || enemy.shoots;
    round.loses_in_lead[side] = melee || (enemy.shoots && duel.winning_target_loses);
  }
  round.edge = static_cast<std::int16_t>(bonus[Side::a] - bonus[Side::b]);
  return round;
}

Plan plan_duel(const Duel& duel) {
  return {{{static_cast<std::int16_t>(duel.units[Side::a].strength),
            static_cast<std::int16_t>(duel.units[Side::b].strength)}},
          duel.volleys,
          duel.max_rounds,
          {round_in(duel, Phase::volley), round_in(duel, Phase::first_melee),
           round_in(duel, Phase::melee)},
          duel.losses};
}

}  // namespace sandtable::detail::us3d6

#include "battle/ending.hpp"

#include <algorithm>

#include "rules/parts.hpp"

namespace sandtable::detail {

Price price_of(const Unit& unit, const Rules& rules) {
  const std::optional<std::string>& equipment = equipment_of(unit.build);
  if (!equipment) return {unit.cost};
  return {unit.cost, std::min(unit.cost, rules.d20.equipment.at(*equipment).cost)};
}

bool retreats(const Retreat& retreat, int round, int began, int left) {
  return (retreat.after_round && round >= *retreat.after_round) ||
         (retreat.at_percent_lost &&
          Decimal(began - left) * 100 >= *retreat.at_percent_lost * began);
}

Outcome outcome_out_of_time(BySide<bool> has_mission) {
  if (has_mission[Side::a] == has_mission[Side::b]) return Outcome::stalemate;
  return has_mission[Side::a] ? Outcome::b_win : Outcome::a_win;
}

std::optional<Outcome> outcome_of_retreat(BySide<bool> retreating) {
  if (retreating[Side::a]) return retreating[Side::b] ? Outcome::mutual : Outcome::b_win;
  return retreating[Side::b] ? std::optional(Outcome::a_win) : std::nullopt;
}

}  // namespace sandtable::detail

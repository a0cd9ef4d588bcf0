#include "battle/ending.hpp"

#include <algorithm>

#include "rules/parts.hpp"

namespace sandtable::detail {

Price price_of(const Unit& unit, const Rules& rules) {
  const std::optional<std::string>& equipment = equipment_of(unit.build);
  if (!equipment) return {unit.cost};
  return {unit.cost, std::min(unit.cost, rules.d20.equipment.at(*equipment).cost)};
}

void RetreatCount::add(int began, int left, Gold cost) {
  const std::int64_t whole = retreat_.by == LossMeasure::cost ? cost : 1;
  began_ += retreat_.by == LossMeasure::health ? began : whole;
  left_ += retreat_.by == LossMeasure::health || left == 0 ? left : whole;
}

bool RetreatCount::retreats_after(int round) const {
  return (retreat_.after_round && round >= *retreat_.after_round) ||
         (retreat_.at_percent_lost && left_ < began_ &&
          Decimal(began_ - left_) * 100 >= *retreat_.at_percent_lost * began_);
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

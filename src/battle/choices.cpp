#include "battle/choices.hpp"

#include "rules/systems.hpp"

namespace sandtable::detail {

std::vector<Stance> stances_for(UnitType type, System system) {
  using enum Stance;
  if (facts_of(system).uses_unit_strength) return {advance};
  if (type == UnitType::artillery) return {advance, hold};
  if (type == UnitType::hybrid) return {advance, run, skirmish, assault, hold};
  if (type == UnitType::ranged) return {advance, run, skirmish, hold};
  return {advance, run, hold};
}

std::vector<Doctrine> doctrines_for(UnitType type, System system) {
  using enum Doctrine;
  if (!facts_of(system).uses_unit_strength) return {combined, nearest, defend, raid};
  if (is_shooter(type)) return {combined, nearest};
  return {combined, nearest, raid};
}

}  // namespace sandtable::detail

#include "battle/force.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "base/contains.hpp"
#include "rules/effects/coded.hpp"
#include "rules/muster.hpp"
#include "rules/systems.hpp"

namespace sandtable::detail {

Orders Force::orders_of(const Unit& unit, const UnitPosition* position) const {
  Orders orders{unit.build.stance, written_doctrine_of(unit)};
  for (const auto& [kind, planned] : plan) {
    if (kind == &unit) orders = planned;
  }
  if (position != nullptr)
    orders = {position->stance ? position->stance : orders.stance,
              position->doctrine.value_or(orders.doctrine)};
  if (orders.doctrine == Doctrine::lookahead) orders.doctrine = Doctrine::combined;
  return orders;
}

std::vector<std::size_t> Force::deployment_order(std::span<const Tile> tiles) const {
  std::vector<std::size_t> order(units.size());
  std::iota(order.begin(), order.end(), 0);
  if (deploys_as_listed) return order;
  std::ranges::stable_sort(order, [&](std::size_t one, std::size_t other) {
    if (units[one] == units[other]) {
      return !tiles.empty() &&
             std::tie(tiles[one].y, tiles[one].x) < std::tie(tiles[other].y, tiles[other].x);
    }
    if (units[one]->build.type != units[other]->build.type)
      return units[one]->build.type < units[other]->build.type;
    const auto own = std::ranges::find(deploys_first, units[one]);
    const auto theirs = std::ranges::find(deploys_first, units[other]);
    return own != theirs ? own < theirs : goes_before(*units[one], *units[other]);
  });
  return order;
}

Force force_of(const Study& study, const Army& army) {
  Force force{
      {}, army.leadership, army.doctrine_as_written(), army.retreat, army.deploys_as_listed};
  force.search_budget = army.search_budget;
  for (const std::size_t unit : army.units) force.units.push_back(&study.units.at(unit));
  for (const std::size_t unit : army.deploys_first)
    force.deploys_first.push_back(&study.units.at(unit));
  return force;
}

std::vector<const Unit*> kinds_in(const BySide<Force>& forces) {
  std::vector<const Unit*> kinds;
  for (const Force& force : forces.values) {
    for (const Unit* unit : force.units) {
      if (!contains(kinds, unit)) kinds.push_back(unit);
    }
  }
  return kinds;
}

int priority_of(const Unit& enemy, const Unit& unit) {
  const std::vector<std::string>& wanted = unit.build.targets;
  if (wanted.empty()) return 0;
  std::vector<std::string> names = names_of(enemy);
  names.push_back(enemy.name);
  return static_cast<int>(wanted.end() - std::ranges::find_first_of(wanted, names));
}

int left_in(const UnitPosition& position, const Unit& unit, System system) {
  const bool by_strength = facts_of(system).uses_unit_strength;
  if (position.fate == Fate::destroyed) return 0;
  if (!position.health_left && !position.strength_left)
    return by_strength ? unit.strength_left() : unit.health_left();
  const Wounded left = left_after(unit, position.health_left, position.strength_left);
  return by_strength ? left.strength : left.health;
}

bool is_in_its_turn(const UnitPosition& unit) {
  return unit.movement || std::ranges::any_of(unit.conditions, [](BattleCondition condition) {
           return condition >= BattleCondition::moved;
         });
}

bool has_tiles_in_position(const Field& field, Side side) {
  return field.position &&
         std::ranges::any_of(field.position->units[side], [](const UnitPosition& unit) {
           return unit.tile && unit.fate == Fate::standing;
         });
}

bool goes_before(const Unit& one, const Unit& other) {
  return std::tie(other.strength_rating, other.unit_strength, other.cost, one.name) <
         std::tie(one.strength_rating, one.unit_strength, one.cost, other.name);
}

}  // namespace sandtable::detail

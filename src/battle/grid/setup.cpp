#include "battle/grid/setup.hpp"

#include <algorithm>
#include <map>

#include "base/assert.hpp"
#include "battle/grid/survey.hpp"
#include "rules/behaviours.hpp"
#include "rules/parts.hpp"

namespace sandtable::detail::grid {
namespace {

/// A structure in the form that the rules of an attack take. Only epic weapons ignore its DR.
Unit as_unit(std::string name, const Structure& structure, Weapon ram = {}) {
  return {.name = std::move(name),
          .melee = ram,
          .defense = structure.defense,
          .defense_against_shots = structure.defense,
          .damage_reduction = structure.damage_reduction,
          .armor_grade = Grade::epic,
          .health = structure.health};
}

int turn_of(const UnitParams& params) {
  const d20::Combatant& unit = params.stats->by_armor.front();
  if (unit.shoots) return unit.type == UnitType::artillery ? 3 : 2;
  return unit.type == UnitType::cavalry ? 1 : 0;
}

}  // namespace

Setup::Setup(const Rules& book, const BySide<Force>& forces, Field place, const Terms& terms)
    : combat(book.d20.combat),
      damage(book.d20.damage),
      rules(book.d20.battle),
      room(terms.room),
      max_rounds(book.max_rounds),
      first(terms.first),
      field(std::move(place)) {
  if (const auto flaws = survey(book.d20, forces, field, terms.distance); !flaws.empty())
    throw InputError(flaws.front().key + ": " + flaws.front().message);
  rules.room_behind = std::max(rules.room_behind, room.value_or(0));
  ground = ground_for(rules, forces, field, terms.distance);
  ground.for_each_tile([&](Tile tile) {
    if (is_structure(ground[tile])) structures.push_back(tile);
  });

  // Units point into the list, so it must never move.
  stats_.reserve(2 + 2 * (forces[Side::a].units.size() + forces[Side::b].units.size()));
  stats_.push_back({as_unit("wall", rules.wall)});
  stats_.push_back({as_unit("gate", rules.gate)});
  const StatsByArmor* const first_stats = stats_.data();
  const std::vector<const Unit*> kinds = kinds_in(forces);
  effects = code_effects(System::d20, book, kinds, terms.setting);
  std::map<const Unit*, UnitParams> known;
  const auto params_of = [&](const Unit& unit) {
    UnitParams params{.stats = &stats_.emplace_back(StatsByArmor{unit}),
                      .flies = has(unit, Behaviour::flying),
                      .two_fronts = has(unit, Behaviour::two_fronts),
                      .besieges = has(unit, Behaviour::siege_attacker),
                      .carries = unit.build.carries.has_value()};
    if (const auto& name = equipment_of(unit.build)) {
      params.equipment = book.d20.equipment.at(*name);
      params.gear = &stats_.emplace_back(
          StatsByArmor{as_unit(*name, params.equipment.structure, params.equipment.ram)});
    }
    if (!effects.empty()) params.effects = &effects.units[known.size()];
    return params;
  };
  for (const Unit* unit : kinds) known.emplace(unit, params_of(*unit));
  for (const Side side : every<Side>()) {
    for (const Unit* unit : forces[side].units) {
      turn_order[side].push_back(unit_params.size());
      UnitParams& params = unit_params.emplace_back(known.at(unit));
      params.side = side;
      params.doctrine = forces[side].doctrine_of(*unit);
    }
    for (std::size_t coins = 0; coins < places_[side].size(); ++coins) {
      places_[side][coins] = deploy(side, forces, field, ground, terms.distance,
                                    {.left_handed = {{coins >= 2, coins >= 2}},
                                     .roomier = coins % 2 == 1 ? side : enemy_of(side)});
    }
  }
  SANDTABLE_ASSERT(stats_.data() == first_stats);
  arm_against_each_armor(book.d20);
  for (std::vector<std::size_t>& order : turn_order.values)
    std::ranges::stable_sort(order, {},
                             [&](std::size_t params) { return turn_of(unit_params[params]); });
}

void Setup::arm_against_each_armor(const D20Rules& book) {
  std::map<std::pair<int, Grade>, std::size_t> armors;
  for (StatsByArmor& target : stats_) {
    const auto [armor, is_new] =
        armors.try_emplace({target.unit.damage_reduction, target.unit.armor_grade}, armors.size());
    target.armor = armor->second;
    if (!is_new) continue;
    for (StatsByArmor& striker : stats_) {
      d20::Combatant& armed =
          striker.by_armor.emplace_back(d20::combatant(book, striker.unit, target.unit));
      const bool is_a_structure = striker.unit.troops == 0;
      if (is_a_structure) armed.diminished_at = 0;
    }
  }
}

}  // namespace sandtable::detail::grid

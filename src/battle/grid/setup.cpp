#include "battle/grid/setup.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "battle/grid/policy/formation.hpp"
#include "battle/grid/survey.hpp"
#include "battle/lingering.hpp"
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
  ground = ground_for(rules, forces, field, terms);
  ground.for_each_tile([&](Tile tile) {
    is_open = is_open && ground[tile] == Terrain::open;
    has_obstacles = has_obstacles || !is_walkable(ground[tile]);
    if (is_structure(ground[tile])) structures.push_back(tile);
  });

  effects = code_effects(System::d20, book, kinds_in(forces), terms.setting, inflicted_in(field));
  muster(book.d20, forces);
  arm_against_each_armor(book.d20);
  timers = timers_at_start(effects, forces, field);
  appraisal = Appraisal(*this);

  for (const Side side : every<Side>()) {
    retreat[side] = forces[side].retreat;
    for (std::size_t coins = 0; coins < places_[side].size(); ++coins) {
      const Opening opening{.left_handed = {{coins >= 2, coins >= 2}},
                            .roomier = coins % 2 == 1 ? side : enemy_of(side)};
      places_[side][coins] = form_up(side, forces[side], *this, terms.distance, opening);
      orders_[side][coins] = order_of(side, forces[side], opening);
    }
  }
}

void Setup::muster(const D20Rules& book, const BySide<Force>& forces) {
  kinds.push_back({.number = 0, .unit = as_unit("wall", rules.wall)});
  kinds.push_back({.number = 1, .unit = as_unit("gate", rules.gate)});
  const std::vector<const Unit*> coded = kinds_in(forces);
  for (const Side side : every<Side>()) {
    const Force& force = forces[side];
    sizes_[side] = force.units.size();
    std::map<const Unit*, int> numbers;
    for (const std::size_t listed : force.deployment_order()) {
      const Unit* const unit = force.units[listed];
      if (!numbers.contains(unit)) numbers[unit] = add_kind(book, *unit, side);
    }
    for (std::size_t listed = 0; const Unit* unit : force.units) {
      Kind& its_kind = kinds[static_cast<std::size_t>(numbers.at(unit))];
      ++its_kind.count;
      if (!effects.empty()) {
        its_kind.effects =
            &effects
                 .units[static_cast<std::size_t>(std::ranges::find(coded, unit) - coded.begin())];
        if (!its_kind.effects->for_allies.empty())
          givers[side].push_back(static_cast<int>(unit_params.size()));
      }
      const Orders orders = force.orders_of(*unit, position_in(field, side, listed++));
      unit_params.push_back(
          {its_kind.number, orders, force.looks_ahead(*unit),
           d20::combatant(book, *unit, orders.stance.value_or(Stance::advance), *unit)});
      if (force.looks_ahead(*unit)) search_budget[side] = force.search_budget;
    }
  }
}

int Setup::add_kind(const D20Rules& book, const Unit& unit, Side side) {
  Kind added{.side = side,
             .flies = has(unit, Behaviour::flying),
             .two_fronts = has(unit, Behaviour::two_fronts),
             .besieges = has(unit, Behaviour::siege_attacker),
             .carries = unit.build.carries.has_value(),
             .unit = unit};
  if (const auto& name = equipment_of(unit.build)) {
    added.equipment = book.equipment.at(*name);
    added.gear = static_cast<int>(kinds.size());
    kinds.push_back({.number = added.gear,
                     .side = side,
                     .unit = as_unit(*name, added.equipment.structure, added.equipment.ram)});
  }
  added.number = static_cast<int>(kinds.size());
  return kinds.emplace_back(std::move(added)).number;
}

void Setup::arm_against_each_armor(const D20Rules& book) {
  std::map<std::pair<int, Grade>, std::size_t> armors;
  for (Kind& target : kinds) {
    const auto [armor, is_new] =
        armors.try_emplace({target.unit.damage_reduction, target.unit.armor_grade}, armors.size());
    target.armor = armor->second;
    if (!is_new) continue;
    for (Kind& striker : kinds) {
      d20::Combatant& armed = striker.by_armor.emplace_back(
          d20::combatant(book, striker.unit, Stance::advance, target.unit));
      if (striker.count == 0) armed.diminished_at = 0;
    }
  }
  for (Kind& armed : kinds) armed.stats = armed.by_armor.front();
}

// Copies go by the tiles on which they began, as their side sees them, so that neither the list nor
// the compass breaks a tie.
std::vector<int> Setup::order_of(Side side, const Force& force, const Opening& opening) const {
  const std::array<Direction, 4> ways = ways_of(side, field, opening.left_handed[side]);
  std::vector<Tile> seen = places(side, opening);
  for (std::size_t listed = 0; Tile & tile : seen) {
    if (const UnitPosition* const given = position_in(field, side, listed++))
      tile = given->began_at.value_or(tile);
    tile = {progress({}, tile, ways[1]), progress({}, tile, ways[3])};
  }
  std::vector<int> ids;
  for (const std::size_t listed : force.deployment_order(seen))
    ids.push_back(static_cast<int>(listed + (side == Side::a ? 0 : size_of(Side::a))));
  return ids;
}

}  // namespace sandtable::detail::grid

#include "battle/grid/setup.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "base/contains.hpp"
#include "battle/grid/policy/formation.hpp"
#include "battle/grid/survey.hpp"
#include "battle/lingering.hpp"
#include "rules/behaviours.hpp"
#include "rules/parts.hpp"

namespace sandtable::detail::grid {
namespace {

/// A structure in the form that the rules of an attack take. Weapons of that grade ignore its DR.
Unit as_unit(std::string name, const Structure& structure, Grade grade, const Weapon& ram = {}) {
  return {.name = std::move(name),
          .melee = ram,
          .defense = structure.defense,
          .defense_against_shots = structure.defense,
          .damage_reduction = structure.damage_reduction,
          .armor_grade = grade,
          .health = structure.health};
}

bool has_any(const FightEffects& fight, const auto& passes) {
  const auto is_in = [&](const std::vector<CodedEffect>& list) {
    return std::ranges::any_of(list, passes);
  };
  return std::ranges::any_of(fight.units, is_in, &UnitEffects::own) ||
         std::ranges::any_of(fight.units, is_in, &UnitEffects::auras) ||
         std::ranges::any_of(fight.if_inflicted, is_in) ||
         std::ranges::any_of(fight.terrains, is_in, &TerrainEffects::given);
}

}  // namespace

Setup::Setup(const Rules& book, const BySide<Force>& forces, Field place, const Terms& terms)
    : combat(book.d20.combat),
      damage(book.d20.damage),
      rules(book.d20.battle),
      room(terms.room),
      max_rounds(std::min(book.max_rounds, place.until.value_or(book.max_rounds))),
      first(terms.first),
      field(std::move(place)) {
  if (const auto flaws = survey(book, forces, field, terms.distance); !flaws.empty())
    throw InputError(flaws.front().key + ": " + flaws.front().message);
  ground = ground_for(book, forces, field, terms);
  look_at_ground();
  has_missions = std::ranges::any_of(field.missions.values, &Mission::is_set);
  effects = code_effects(System::d20, book, kinds_in(forces), terms.setting, inflicted_in(field),
                         ground.names());
  has_out_of_reach = has_any(
      effects, [](const CodedEffect& effect) { return effect.kind == EffectKind::out_of_reach; });
  asks_angle = (effects.states_asked & (state_if(State::at_flank) | state_if(State::at_rear))) != 0;
  muster(book.d20, forces);
  give_orders();
  see_who_passes_whom();
  arm_against_each_armor(book.d20);
  timers = timers_at_start(effects, forces, field);
  appraisal = Appraisal(*this);

  for (const Side side : every<Side>()) {
    retreat[side] = forces[side].retreat;
    for (std::size_t coins = 0; coins < places_[side].size(); ++coins) {
      const Opening opening{.left_handed = {{coins >= 2, coins >= 2}},
                            .roomier = coins % 2 == 1 ? side : enemy_of(side)};
      places_[side][coins] = form_up(side, forces[side], *this, terms.distance, opening);
      send_late_units_off(side, forces[side], opening, places_[side][coins]);
      orders_[side][coins] = order_of(side, forces[side], opening);
    }
  }
}

void Setup::look_at_ground() {
  has_screens = rules.units_block_sight;
  ground.for_each_tile([&](Tile tile) {
    const Terrain terrain = ground[tile];
    is_open = is_open && terrain.number == 0 && terrain.cost == 1 && terrain.movement == 0 &&
              !terrain.is_cover;
    has_obstacles = has_obstacles || !is_walkable(terrain);
    has_screens = has_screens || terrain.blocks_sight;
    has_ranges = has_ranges || ground.rules_of(terrain).range != 0;
    if (is_structure(terrain)) structures.push_back(tile);
  });
  has_screens = has_screens || (!structures.empty() && ground.rubble().blocks_sight);
}

void Setup::see_who_passes_whom() {
  for (Kind& kind : kinds) {
    if (kind.effects == nullptr) continue;
    for (const CodedEffect& effect : kind.effects->own) {
      if (effect.kind != EffectKind::passes_through) continue;
      kind.passes.resize(kinds.size());
      for (const Kind& other : kinds) {
        if (other.effects != nullptr && other.side != kind.side &&
            contains(other.effects->names, effect.quality))
          kind.passes[static_cast<std::size_t>(other.number)] = true;
      }
    }
  }
}

// A tile means nothing on a field with no map.
void Setup::give_orders() {
  for (Kind& kind : kinds) {
    const Build& build = kind.unit.build;
    if (kind.count == 0) continue;
    kind.is_marked = mission_of(enemy_of(kind.side)).destroys == kind.unit.name;
    for (const Kind& other : kinds) {
      if (!build.targets.empty()) kind.priorities.push_back(priority_of(other.unit, kind.unit));
      if (other.count > 0 && other.side == kind.side && build.guards == other.unit.name)
        kind.ward = other.number;
    }
    const std::optional<Tile> post =
        kind.ward == nobody ? parse_tile(build.guards.value_or("")) : std::nullopt;
    if (post && !field.map.empty() && ground.contains(*post)) kind.post = post;
  }
}

void Setup::send_late_units_off(Side side, const Force& force, const Opening& opening,
                                std::vector<Tile>& places) const {
  for (std::size_t listed = 0; listed < places.size(); ++listed) {
    const Unit& unit = *force.units[listed];
    if (is_awaited(unit, position_in(field, side, listed)))
      places[listed] = entrance_of(unit, side, listed, field, ground, opening);
  }
}

void Setup::muster(const D20Rules& book, const BySide<Force>& forces) {
  kinds.push_back({.number = 0, .unit = as_unit("wall", rules.wall, rules.structure_grade)});
  kinds.push_back({.number = 1, .unit = as_unit("gate", rules.gate, rules.structure_grade)});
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
        if (!its_kind.effects->auras.empty())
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
             .retaliations = retaliations_of(unit, combat),
             .footing = ground.footing_of(unit, side == field.defender),
             .unit = unit};
  footing[side].bits |= added.footing.bits;
  if (const auto& name = equipment_of(unit.build)) {
    added.equipment = book.equipment.at(*name);
    added.gear = static_cast<int>(kinds.size());
    kinds.push_back({.number = added.gear,
                     .side = side,
                     .unit = as_unit(*name, added.equipment.structure, rules.structure_grade,
                                     added.equipment.ram)});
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

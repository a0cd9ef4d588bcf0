#include "battle/grid/setup.hpp"

#include <algorithm>
#include <map>

#include "battle/grid/survey.hpp"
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

int turn_of(const Piece& piece) {
  const d20::Combatant& unit = piece.profile->by_armor.front();
  if (unit.shoots) return unit.type == UnitType::artillery ? 3 : 2;
  return unit.type == UnitType::cavalry ? 1 : 0;
}

}  // namespace

Setup::Setup(const Rules& book, const BySide<Force>& forces, Field place, const Terms& terms)
    : combat(book.d20.combat),
      rules(book.d20.battle),
      max_rounds(book.max_rounds),
      first(terms.first),
      field(std::move(place)) {
  if (const auto flaws = survey(book.d20, forces, field, terms.distance); !flaws.empty())
    throw InputError(flaws.front().key + ": " + flaws.front().message);
  ground = ground_for(rules, forces, field, terms.distance);
  ground.for_each_tile([&](Tile tile) {
    if (is_structure(ground[tile])) structures.push_back(tile);
  });

  // Pieces point into the list, so it must never move.
  profiles_.reserve(2 + 2 * (forces[Side::a].units.size() + forces[Side::b].units.size()));
  profiles_.push_back({as_unit("wall", rules.wall)});
  profiles_.push_back({as_unit("gate", rules.gate)});
  std::map<const Unit*, Piece> known;
  const auto piece_of = [&](const Unit& unit) {
    Piece piece{.profile = &profiles_.emplace_back(Profile{unit}),
                .flies = has_quality(unit, "flying"),
                .two_fronts = has_quality(unit, "two_fronts"),
                .besieges = has_quality(unit, "siege_attacker"),
                .carries = unit.build.carries.has_value()};
    if (const auto& name = equipment_of(unit.build)) {
      piece.equipment = book.d20.equipment.at(*name);
      piece.gear = &profiles_.emplace_back(
          Profile{as_unit(*name, piece.equipment.structure, piece.equipment.ram)});
    }
    return piece;
  };
  for (const Side side : every<Side>()) {
    for (const Unit* unit : forces[side].units) {
      if (!known.contains(unit)) known.emplace(unit, piece_of(*unit));
      turn_order[side].push_back(pieces.size());
      Piece& piece = pieces.emplace_back(known.at(unit));
      piece.side = side;
      piece.doctrine = forces[side].doctrine_of(*unit);
    }
    for (std::size_t coins = 0; coins < places_[side].size(); ++coins) {
      places_[side][coins] = deploy(side, forces, field, ground, terms.distance,
                                    {.left_handed = {{coins >= 2, coins >= 2}},
                                     .roomier = coins % 2 == 1 ? side : enemy_of(side)});
    }
  }
  arm_profiles(book.d20);
  for (std::vector<std::size_t>& order : turn_order.values)
    std::ranges::stable_sort(order, {}, [&](std::size_t piece) { return turn_of(pieces[piece]); });
}

void Setup::arm_profiles(const D20Rules& book) {
  std::map<std::pair<int, Grade>, std::size_t> armors;
  for (Profile& target : profiles_) {
    const auto [armor, is_new] =
        armors.try_emplace({target.unit.damage_reduction, target.unit.armor_grade}, armors.size());
    target.armor = armor->second;
    if (!is_new) continue;
    for (Profile& striker : profiles_) {
      d20::Combatant& armed =
          striker.by_armor.emplace_back(d20::combatant(book, striker.unit, target.unit));
      const bool is_a_structure = striker.unit.troops == 0;
      if (is_a_structure) armed.diminished_at = 0;
    }
  }
}

}  // namespace sandtable::detail::grid

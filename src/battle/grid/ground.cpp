#include "battle/grid/ground.hpp"

#include <algorithm>
#include <map>

#include "rules/effects/coded.hpp"

namespace sandtable::detail::grid {
namespace {

bool may_enter(const Unit& unit, const TerrainRules& terrain) {
  if (!terrain.can_be_entered || terrain.structure) return false;
  if (terrain.only_for.empty() && terrain.barred_to.empty()) return true;
  const std::vector<std::string> names = names_of(unit);
  const auto is_among = [&](const std::vector<std::string>& listed) {
    return std::ranges::find_first_of(names, listed) != names.end();
  };
  return (terrain.only_for.empty() || is_among(terrain.only_for)) && !is_among(terrain.barred_to);
}

bool is_perilous(const Effect& effect) {
  if (effect.trigger != Trigger::none) return false;
  return (effect.kind == EffectKind::bleeds && (effect.amount > 0 || effect.dice != no_dice)) ||
         effect.kind == EffectKind::loses_turn || effect.kind == EffectKind::cannot_move;
}

}  // namespace

Ground::Ground(const Rules& rules, const BySide<Force>& forces, int width, int depth)
    : TileMap(width, depth) {
  const Terrain open = add_to_legend(open_terrain, rules, forces);
  add_to_legend(rubble_terrain, rules, forces);
  for_each_tile([&](Tile tile) { (*this)[tile] = open; });
}

Ground::Ground(const Rules& rules, const BySide<Force>& forces, const std::vector<std::string>& map)
    : Ground(rules, forces, static_cast<int>(map.front().size()), static_cast<int>(map.size())) {
  std::map<char, Terrain> by_letter;
  for_each_tile([&](Tile tile) {
    const char letter = map[static_cast<std::size_t>(tile.y)][static_cast<std::size_t>(tile.x)];
    const auto [known, is_new] = by_letter.try_emplace(letter);
    if (is_new)
      known->second = add_to_legend(terrain_drawn_as(letter, rules).value_or(""), rules, forces);
    (*this)[tile] = known->second;
  });
}

Terrain Ground::add_to_legend(const std::string& name, const Rules& rules,
                              const BySide<Force>& forces) {
  const auto number = static_cast<std::size_t>(std::ranges::find(names_, name) - names_.begin());
  if (number < legend_.size()) return legend_[number];
  const TerrainRules& row = rows_.emplace_back(rules.terrain.at(name));
  names_.push_back(name);
  Terrain terrain{.number = static_cast<std::uint8_t>(number),
                  .cost = static_cast<std::uint8_t>(
                      row.cost.value_or(row.is_difficult ? rules.d20.battle.difficult_cost : 1)),
                  .movement = static_cast<std::int8_t>(row.movement),
                  .is_difficult = row.is_difficult,
                  .is_cover = row.is_cover,
                  .blocks_sight = row.blocks_sight,
                  .overlooks = row.overlooks};
  if (row.structure)
    terrain.sort = row.structure == Barrier::wall ? Terrain::Sort::wall : Terrain::Sort::gate;
  const auto enters = [&](const Unit* unit) { return may_enter(*unit, row); };
  unsigned armies = 0;
  for (const Side side : every<Side>()) {
    if (std::ranges::any_of(forces[side].units, enters)) terrain.sort = Terrain::Sort::walkable;
    if (std::ranges::all_of(forces[side].units, enters)) armies |= bit_of(side);
  }
  terrain.is_perilous = number > 0 && std::ranges::any_of(row.effects, is_perilous);
  terrain.admits_army = terrain.is_perilous ? 0 : armies & 3U;
  return legend_.emplace_back(terrain);
}

Terrains Ground::footing_of(const Unit& unit, bool passes_gates) const {
  Terrains footing;
  for (const Terrain terrain : legend_) {
    if (may_enter(unit, rules_of(terrain)) || (passes_gates && is_gate(terrain)))
      footing.add(terrain);
  }
  return footing;
}

std::vector<std::string> terrains_in(const Matchup& matchup, const Rules& rules) {
  if (!matchup.field || matchup.field->map.empty()) return {open_terrain};
  return Ground(rules, {}, matchup.field->map).names();
}

std::optional<std::string> terrain_drawn_as(char letter, const Rules& rules) {
  for (const std::string& name : rules.terrain.names()) {
    if (rules.terrain.at(name).letter == std::string_view(&letter, 1)) return name;
  }
  return std::nullopt;
}

}  // namespace sandtable::detail::grid

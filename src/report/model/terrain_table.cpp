#include "report/model/terrain_table.hpp"

#include <vector>

#include <fmt/format.h>

#include "base/text.hpp"

namespace sandtable::detail {
std::string_view sort_of(const TerrainRules& terrain) {
  if (terrain.structure) return name_of(*terrain.structure);
  if (!terrain.can_be_entered || !terrain.only_for.empty()) return "impassable";
  if (terrain.is_cover) return "cover";
  return terrain.is_difficult || terrain.cost > 1 ? "difficult" : "open";
}

Table terrain_table() { return Table({"terrain", "letter", "sort", "does"}); }

void add_terrain(const std::string& name, const TerrainRules& terrain, Table& table) {
  table.add({name, terrain.letter, sort_of(terrain), describe(terrain)});
}

std::string describe(const TerrainRules& terrain) {
  std::vector<std::string> facts;
  const auto add = [&](bool holds, std::string fact) {
    if (holds) facts.push_back(std::move(fact));
  };
  add(terrain.structure.has_value(), "can be battered down");
  add(!terrain.can_be_entered, "cannot be entered");
  add(!terrain.only_for.empty(), "only for " + join(terrain.only_for, " or "));
  add(!terrain.barred_to.empty(), "barred to " + in_words(terrain.barred_to));
  add(terrain.is_difficult, "difficult");
  add(terrain.cost.has_value(), fmt::format("costs {} to leave", terrain.cost.value_or(1)));
  add(terrain.range != 0, fmt::format("{:+} range from it", terrain.range));
  add(terrain.movement != 0, fmt::format("{:+} movement from it", terrain.movement));
  add(terrain.is_cover, "cannot be shot into");
  add(terrain.blocks_sight, "blocks sight");
  add(terrain.overlooks, "sees over everything");
  for (const Effect& effect : terrain.effects) facts.push_back(to_string(effect));
  return join(facts, "; ");
}

}  // namespace sandtable::detail

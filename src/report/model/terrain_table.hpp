#pragma once

#include <string>

#include "sandtable/report/table.hpp"
#include "sandtable/rules/tables.hpp"

namespace sandtable::detail {

/// What a page needs to draw each terrain, and to say what it does.
Table terrain_table();
void add_terrain(const std::string& name, const TerrainRules& terrain, Table& table);

/// The one of the six plain terrains that it is most like.
std::string_view sort_of(const TerrainRules& terrain);

/// Such as "difficult; blocks sight; +4 defense in shots". Empty for open ground.
std::string describe(const TerrainRules& terrain);

}  // namespace sandtable::detail

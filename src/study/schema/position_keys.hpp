#pragma once

#include "battle/force.hpp"
#include "study/schema/reader.hpp"
#include "study/schema/writer.hpp"

// The keys of a battle in progress.
namespace sandtable::detail {

/// As its key `conditions` has them.
std::vector<std::string> conditions_of(const UnitPosition& unit);

std::optional<Tile> read_tile(Reader& field, const Node& item, const Node& of);

/// It reads the words. `survey_position` says whether they are possible.
BattlePosition read_position(Reader& field, const BySide<Force>& forces, const Rules& rules);

void write_position(Writer& field, const BattlePosition& position);

}  // namespace sandtable::detail

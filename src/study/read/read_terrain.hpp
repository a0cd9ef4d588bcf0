#pragma once

#include "sandtable/rules/tables.hpp"
#include "study/schema/reader.hpp"

namespace sandtable::detail {

/// After the keys of one row of `terrain` have been read into `row`.
void check_terrain(Reader& field, TerrainRules& row);

/// Once all are read: the study's letters win over the ready ones, and must differ among
/// themselves.
void share_out_letters(Reader& study, Rows<TerrainRules>& terrain);

/// Puts a letter in the other case where only that is a terrain's.
void match_case(std::string& row_of_map, const Rules& rules);

}  // namespace sandtable::detail

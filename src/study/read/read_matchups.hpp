#pragma once

#include "study/read/draft.hpp"
#include "study/schema/reader.hpp"

namespace sandtable::detail {

/// Reads `matchups` from the top of a study whose rules and units have been read.
std::vector<Matchup> read_matchups(Reader& top, const Study& study, Pairing pairing);

}  // namespace sandtable::detail

#pragma once

#include "study/read/draft.hpp"
#include "study/schema/reader.hpp"

namespace sandtable::detail {

/// Reads `expect` from the top of a study whose match-ups have been read. An entry that names no
/// system gives one expectation for each of the study's.
void read_expectations(Reader& top, Study& study, Pairing pairing);

}  // namespace sandtable::detail

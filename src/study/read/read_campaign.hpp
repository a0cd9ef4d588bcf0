#pragma once

#include "sandtable/study/study.hpp"
#include "study/schema/reader.hpp"

namespace sandtable::detail {

/// Reads `[campaign]`, and refuses each event that the rules forbid whatever the dice do.
Campaign read_campaign(Reader& top, const Study& study);

}  // namespace sandtable::detail

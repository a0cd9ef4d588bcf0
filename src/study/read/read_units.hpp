#pragma once

#include <optional>

#include "sandtable/rules/unit.hpp"
#include "study/schema/reader.hpp"

namespace sandtable::detail {

/// Reads one unit's table and builds the unit. If it cannot, it complains and returns the name
/// alone.
Unit read_unit(Reader& field, const Rules& rules, std::string name);

}  // namespace sandtable::detail

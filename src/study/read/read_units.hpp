#pragma once

#include <optional>

#include "sandtable/rules/unit.hpp"
#include "study/schema/reader.hpp"

namespace sandtable::detail {

/// Reads one unit's table and builds the unit. If it cannot, it complains and returns the name
/// alone.
Unit read_unit(Reader& field, const Rules& rules, std::string name);

// For a sheet's rows and a unit's words, which are typed more loosely than a study.

/// Why a number under that key may be a bonus, where the whole is wanted. Empty if it cannot be.
std::string why_like_a_bonus(std::string_view key, std::string_view number);

/// Gives a unit that names no type the one that its weapons imply.
void infer_type(Node& unit);

}  // namespace sandtable::detail

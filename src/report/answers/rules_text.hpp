#pragma once

#include <string>

#include "sandtable/rules/tables.hpp"

namespace sandtable::detail {

/// The rules as TOML that a study can include, with comments on where each number comes from.
std::string rules_text(const Rules& rules);

}  // namespace sandtable::detail

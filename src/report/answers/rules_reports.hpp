#pragma once

#include "sandtable/report/answer.hpp"
#include "sandtable/rules/tables.hpp"

namespace sandtable::detail {

/// The summary is TOML that a study can include, with comments on where each number comes from.
Answer rules_answer(const Rules& rules);

}  // namespace sandtable::detail

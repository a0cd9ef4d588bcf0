#pragma once

#include <string_view>
#include <vector>

#include "sandtable/rules/tables.hpp"
#include "study/formats/node.hpp"
#include "study/formats/problems.hpp"

namespace sandtable::detail {

/// The phrases of a list or of one text, which are parted by semicolons or lines. What is not text
/// stays as it is.
std::vector<Node> phrases_in(const Node& effects);

/// Throws InputError with the word at fault and a phrase that would work. Only the names of the
/// rules' rows are looked at. `problems` only suggests.
Effect read_effect(std::string_view phrase, const Rules& rules, const Problems& problems);

}  // namespace sandtable::detail

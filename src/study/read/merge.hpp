#pragma once

#include "study/formats/node.hpp"
#include "study/formats/problems.hpp"

namespace sandtable::detail {

/// Gives every key of one file its standard spelling, so that files can be merged by key. The names
/// of units and match-ups stay as typed, and the list of match-ups becomes a table by name.
void normalise(Node& document, const Node& builtin, Problems& problems);

/// The same for a table that holds no names, such as one unit.
void normalise_keys(Node& table, Problems& problems);

/// Lays `overlay` over `base`. Tables merge key by key, expectations add up, and any other value
/// replaces the one before it.
void merge(Node& base, Node overlay);

std::string default_matchup_name(std::string_view a, std::string_view b);

}  // namespace sandtable::detail

#pragma once

#include "study/formats/node.hpp"

namespace sandtable::detail {

/// configs/rules/, as one tree, but for the next.
const Node& builtin_tree();

/// configs/rules/traits.toml. It is kept apart because a study's quality replaces one of these
/// whole, where it would only change the keys of a built-in row.
const Node& trait_library_tree();

}  // namespace sandtable::detail

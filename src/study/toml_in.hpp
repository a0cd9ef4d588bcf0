#pragma once

#include <string_view>

#include "study/node.hpp"

// Both throw InputError.

namespace sandtable::detail {

Node parse_toml(std::string_view text, const Origin& origin);

/// "KEY=VALUE" as a tree with one leaf. A value that is not TOML counts as text, so a word needs no
/// quotes.
Node parse_setting(std::string_view setting, const Origin& origin);

}  // namespace sandtable::detail

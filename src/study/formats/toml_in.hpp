#pragma once

#include <string_view>

#include "study/formats/node.hpp"

// The parsers throw InputError.

namespace sandtable::detail {

Node parse_toml(std::string_view text, const Origin& origin);

/// The trimmed pieces between each `separator` that is outside quotes and brackets.
std::vector<std::string> split_toml(std::string_view text, char separator);

/// "KEY=VALUE" as a tree with one leaf. A value that is not TOML counts as text, so a word needs no
/// quotes.
Node parse_setting(std::string_view setting, const Origin& origin);

}  // namespace sandtable::detail

#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "study/formats/node.hpp"

namespace sandtable::detail {

/// How a study that sandtable has written begins.
inline constexpr std::string_view saved_mark = "# Saved by sandtable";

/// `key`, in quotes if TOML needs them.
std::string toml_key(std::string_view key);

/// The path of a child of the table at `parent`, which is empty for the root.
std::string dotted(std::string_view parent, std::string_view key);

/// A value on one line.
std::string toml_value(const Node& node);

/// Whether the table has that key with another value.
bool contradicts(const Node& table, const Node& key);

/// Gives the comment, if any, for the value or the table heading at a dotted path.
using Commentary = std::function<std::string(const std::string& path, bool is_heading)>;

std::string to_toml(const Node& root, const Commentary& comment);

}  // namespace sandtable::detail

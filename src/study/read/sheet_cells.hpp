#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace sandtable::detail {

/// True for what people put in a cell to show that it is empty.
bool is_placeholder(std::string_view cell);

/// A cell that is a number in some country's style, written as a study would; any other cell as it
/// is. Empty if it is ambiguous, as 1,250 is. In a file of commas, a point is taken for a decimal
/// point.
std::optional<std::string> plain_number(std::string_view cell, char separator);

}  // namespace sandtable::detail

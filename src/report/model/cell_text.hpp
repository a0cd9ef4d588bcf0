#pragma once

#include <string>

#include "sandtable/report/table.hpp"

namespace sandtable::detail {

/// Appends `cell.text()`. A number gets the fewest digits that read back as the same number,
/// whatever the locale.
void append_cell(std::string& text, const Cell& cell);

/// True for a column that stands on the left, and sorts by the alphabet.
bool holds_wording(const Table& table, std::size_t column);

}  // namespace sandtable::detail

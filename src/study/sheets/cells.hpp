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

/// Yes or no, as a word or a mark.
std::optional<bool> tick_in(std::string_view cell);

/// True for a cell with digits and no words, as a total has.
bool is_figure(std::string_view cell);

/// True for what a stat or a count looks like in any game, such as 12, 4+, 2d6 or 30 ft.
bool looks_like_a_stat(std::string_view cell);

/// The number that a stat block means under `key`: 16 by "16 (chain mail)", 500 by "500 gp", and by
/// hit dice their mean, rounded down. Dice of damage stay dice. Empty if the cell is none of these.
std::optional<std::string> number_in_stat_block(std::string_view key, std::string_view cell);

}  // namespace sandtable::detail

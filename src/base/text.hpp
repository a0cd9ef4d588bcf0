#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sandtable::detail {

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

/// The form in which keys and vocabulary are compared: no letter case, and one `_` for any run of
/// spaces, dashes and underscores. "Two-Handed  Weapons" becomes "two_handed_weapons".
std::string fold(std::string_view text);

/// The length of the longest start of `text` that is valid UTF-8.
std::size_t valid_utf8_length(std::string_view text);

/// `text` with every control character and stray byte spelled out, so a terminal shows it as text.
std::string printable(std::string_view text);

/// How many columns of a terminal `text` fills.
std::size_t display_width(std::string_view text);

/// `text` in double quotes, cut short if it would swamp a message.
std::string in_quotes(std::string_view text);

/// `text` as one word of a command that the user may paste into a shell.
std::string shell_word(std::string_view text);

std::string_view trim(std::string_view text);

/// The trimmed, non-empty pieces between any of the `separators`.
std::vector<std::string> split(std::string_view text, std::string_view separators);

std::string join(std::span<const std::string> pieces, std::string_view separator);

/// "a, b and c", with `last` in place of "and".
std::string in_words(std::span<const std::string> items, std::string_view last = "and");

/// "a, b and 3 more", if there are more than `most`.
std::string some_of(std::vector<std::string> items, std::size_t most);

/// "1,234,567", whatever the locale.
std::string with_commas(std::int64_t number);

/// "1 unit", "2 units".
std::string count_of(std::int64_t count, std::string_view noun);

std::string replace_all(std::string_view text, std::string_view from, std::string_view to);

/// True if `typed` differs from `word` by no more than a slip of the fingers.
bool is_slip_for(std::string_view typed, std::string_view word);

/// The candidate that `word` is most likely a slip for, or a part of. Empty if none is near.
std::optional<std::string> nearest(std::string_view word, std::span<const std::string> candidates);

}  // namespace sandtable::detail

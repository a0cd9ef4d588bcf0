#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace sandtable::detail {

/// How a front end's users write an option.
enum class Dialect : std::uint8_t { flags, keywords };

/// One of our own texts, with no word of the user's in it. "--play=best" becomes `--play best` or
/// `play="best"`, and "--update=" becomes `--update` or `update=True`.
std::string in_dialect(Dialect dialect, std::string_view text);

}  // namespace sandtable::detail

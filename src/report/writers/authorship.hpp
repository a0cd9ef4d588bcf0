#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace sandtable::detail {

/// How much of a file `is_our_output` needs to see.
inline constexpr std::size_t telling_bytes = 1 << 16;

/// A study under a comment that holds its checksum. Once a user has edited it, it is theirs.
std::string sealed(std::string_view study);

/// Whether a file of this name, which begins with `start`, is one that any release wrote.
///
/// The file itself has to tell. A list kept beside it would be missing from older folders, and
/// wrong after a copy or a kill.
bool is_our_output(std::string_view name, std::string_view start);

}  // namespace sandtable::detail

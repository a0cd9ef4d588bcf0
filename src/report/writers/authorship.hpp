#pragma once

#include <cstddef>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "report/model/output.hpp"

namespace sandtable::detail {

/// How much of a file `kind_of_output` needs to see.
inline constexpr std::size_t telling_bytes = 1 << 16;

/// A study under a comment that holds its checksum. Once a user has edited it, it is theirs.
/// `rest` goes on with the comment that says what kind it is, and then has the study.
std::string sealed(Output kind, std::string_view rest);

/// The names that reports had before folders had manifests.
std::set<std::string> reports_before_manifests();

/// What a file of this name, which begins with `start`, is, if we wrote it. It knows a report only
/// as those from before manifests were.
std::optional<Output> kind_of_output(std::string_view name, std::string_view start);

}  // namespace sandtable::detail

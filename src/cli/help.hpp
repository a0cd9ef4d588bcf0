#pragma once

#include <span>
#include <string>

#include "cli/command.hpp"

namespace sandtable::detail::cli {

std::string general_help(std::span<const Command> commands);
std::string help_for(const Command& command);
/// The same help in roff, for the build to install.
std::string man_page(std::span<const Command> commands);
std::string usage_of(const Command& command);

}  // namespace sandtable::detail::cli

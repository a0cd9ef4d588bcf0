#pragma once

#include <string>

#include "cli/command_line.hpp"

namespace sandtable::detail::cli {

std::string general_help();
std::string help_for(const Command& command);
/// The same help in roff, for the build to install.
std::string man_page();

}  // namespace sandtable::detail::cli

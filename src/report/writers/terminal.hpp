#pragma once

#include <string>

#include "sandtable/report/summary.hpp"

namespace sandtable::detail {

/// Lays a summary out in lines and aligned columns. No control character of its text gets through.
std::string to_terminal(const Summary& summary, bool colour);

}  // namespace sandtable::detail

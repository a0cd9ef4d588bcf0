#pragma once

#include <string_view>

namespace sandtable::detail {

/// A file that the build put into the library, by its name in cmake/BuiltIn.cmake.
std::string_view embedded_file(std::string_view name);

}  // namespace sandtable::detail

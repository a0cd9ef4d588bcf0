# Run as a script: writes OUTPUT, a C++ source that defines embedded_file() for the FILES, each of
# which is NAME=PATH.
set(entries "")
foreach(entry IN LISTS FILES)
  string(REGEX MATCH "^([^=]+)=(.+)$" matched "${entry}")
  set(name "${CMAKE_MATCH_1}")
  file(SIZE "${CMAKE_MATCH_2}" size)
  file(READ "${CMAKE_MATCH_2}" hex HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${hex}")
  string(APPEND entries "  if (name == \"${name}\") return {\"${bytes}\", ${size}};\n")
endforeach()
file(WRITE "${OUTPUT}" "#include \"base/embedded.hpp\"
#include <stdexcept>
#include <string>
std::string_view sandtable::detail::embedded_file(std::string_view name) {
${entries}  throw std::logic_error(\"no embedded file is named \" + std::string(name));
}
")

#include "sandtable/base/version.hpp"

namespace sandtable {

std::string_view version() { return SANDTABLE_VERSION; }

}  // namespace sandtable

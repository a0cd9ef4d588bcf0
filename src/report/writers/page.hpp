#pragma once

namespace sandtable::detail {

/// False in a build with SANDTABLE_HTML off.
bool has_pages();

}  // namespace sandtable::detail

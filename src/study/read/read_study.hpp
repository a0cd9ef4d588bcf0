#pragma once

#include "study/read/draft.hpp"

namespace sandtable::detail {

/// Reads a merged tree. The result is of no use if it added to `problems`.
Study read_study(const Node& root, Pairing pairing, Problems& problems);

}  // namespace sandtable::detail

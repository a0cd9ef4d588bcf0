#pragma once

#include "sandtable/rules/tables.hpp"
#include "study/schema/reader.hpp"

// A study's table `fixes` changes ancestries and qualities after all else has been read. So it
// works wherever it is included, and reaches no ancestry that is merely `like` the one it names.
namespace sandtable::detail {

void read_fixes(Reader& top, Rules& rules);

/// A study whose `fixes` turn the ancestries and qualities of `rules` into those of `fixed`. It has
/// no keys if they are the same.
Node fixes_tree(const Rules& rules, const Rules& fixed);

}  // namespace sandtable::detail

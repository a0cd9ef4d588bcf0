#pragma once

#include "base/dialect.hpp"
#include "sandtable/report/summary.hpp"

namespace sandtable::detail {

/// A summary as a text has it: with its tables cut to their excerpts, and its advice spelled.
Summary brief(const Summary& summary, Dialect dialect = Dialect::flags);

}  // namespace sandtable::detail

#pragma once

#include "sandtable/study/study.hpp"
#include "study/schema/reader.hpp"

namespace sandtable::detail {

/// Once all units are read: checks what their `targets` and `guards` name, and spells that as the
/// study does.
void read_orders(Reader& top, Study& study);

}  // namespace sandtable::detail

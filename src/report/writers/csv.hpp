#pragma once

#include <string>

#include "sandtable/report/table.hpp"

// RFC 4180. Text that a spreadsheet would run as a formula gets an apostrophe in front.

namespace sandtable::detail {

std::string csv_header(const Table& table);
std::string csv_rows(const Table& table);

}  // namespace sandtable::detail

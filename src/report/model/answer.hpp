#pragma once

#include <string>
#include <utility>
#include <vector>

#include "report/model/summary.hpp"

namespace sandtable::detail {

using NamedTables = std::vector<std::pair<std::string, Table>>;

/// All that an analysis has to say: to a person, and in CSV files by name.
struct Answer {
  Summary summary;
  NamedTables files;
  NamedTables page_tables;  ///< What its page draws, besides the files.
  bool has_page = true;
};

}  // namespace sandtable::detail

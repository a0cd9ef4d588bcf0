#pragma once

#include <string>
#include <utility>
#include <vector>

#include "report/summary.hpp"

namespace sandtable::detail {

/// All that an analysis has to say: to a person, and in CSV files by name.
struct Answer {
  Summary summary;
  std::vector<std::pair<std::string, Table>> files;
};

}  // namespace sandtable::detail

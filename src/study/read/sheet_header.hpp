#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "study/formats/csv_in.hpp"
#include "study/formats/node.hpp"

namespace sandtable::detail {

/// The keys that a sheet of units, or one of ancestries, may have.
const std::vector<std::string>& sheet_keys(bool of_ancestries);

struct SheetHeader {
  char separator = ',';
  bool is_of_ancestries = false;
  SheetRow row;
  std::vector<std::string> keys;  ///< What each of the row's cells stands for, known or not.
  int name_column = 0;
  bool says_its_kind = false;  ///< Otherwise its columns would suit units as well.
};

/// The separator, the kind of sheet and its header are found together: they are the reading that
/// recognises the most columns. Throws InputError if there is none.
SheetHeader find_header(std::string_view text, const Origin& origin);

}  // namespace sandtable::detail

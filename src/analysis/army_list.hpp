#pragma once

#include <cstddef>
#include <map>

namespace sandtable::detail {

/// How many of each unit, by its place in some list of them. No count is 0.
using ArmyList = std::map<std::size_t, int>;

inline int size_of(const ArmyList& list) {
  int size = 0;
  for (const auto& [unit, count] : list) size += count;
  return size;
}

}  // namespace sandtable::detail

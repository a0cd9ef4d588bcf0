#pragma once

#include "sandtable/rules/vocabulary.hpp"

namespace sandtable::detail {

/// How one engagement ended.
struct Ending {
  Outcome outcome = Outcome::stalemate;
  int rounds = 0;
  BySide<int> lost{};  ///< Health in d20, Unit Strength in 3d6.

  bool operator==(const Ending&) const = default;
};

}  // namespace sandtable::detail

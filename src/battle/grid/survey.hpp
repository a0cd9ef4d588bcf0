#pragma once

#include <string>
#include <vector>

#include "battle/force.hpp"
#include "sandtable/study/army.hpp"

namespace sandtable::detail::grid {

/// A reason why a battle cannot be fought, and the match-up's key that is to blame.
struct Flaw {
  std::string key;
  std::string message;
  const Unit* unit = nullptr;  ///< If the key is this unit's instead.
};

/// Checks the map, the places, that both armies fit, and that the objective and missions can be
/// won.
std::vector<Flaw> survey(const Rules& rules, const BySide<Force>& forces, const Field& field,
                         int gap);

/// The widest gap up to `gap` at which both armies fit on the map, or else 1.
int gap_that_fits(const Rules& rules, const BySide<Force>& forces, const Field& field, int gap);

/// What is wrong with the rows of a map, if anything.
std::vector<Flaw> survey_map(const std::vector<std::string>& map, const Rules& rules);

}  // namespace sandtable::detail::grid

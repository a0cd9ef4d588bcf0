#pragma once

#include <variant>

#include "rules/d20/duel.hpp"
#include "rules/us3d6/duel.hpp"

namespace sandtable::detail {

/// A match-up in one system, in plain integers: all that the engine needs to know.
using Engagement = std::variant<d20::Duel, us3d6::Duel>;

Engagement make_engagement(System system, const Rules& rules, const Unit& a, const Unit& b,
                           const Terms& terms);

/// What an engagement can cost, which is the same in every trial.
struct Stakes {
  BySide<int> full;        ///< Health in d20, Unit Strength in 3d6.
  BySide<Fate> if_beaten;  ///< The fate of a unit that loses with some of that left.
  int max_rounds;
};

Stakes stakes_of(const Engagement& engagement);

}  // namespace sandtable::detail

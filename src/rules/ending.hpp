#pragma once

#include "sandtable/rules/vocabulary.hpp"

namespace sandtable::detail {

/// A unit that has healed past what it began with has lost nothing.
constexpr int lost_between(int began, int left) { return began > left ? began - left : 0; }

/// How one engagement ended.
struct Ending {
  Outcome outcome = Outcome::stalemate;
  int rounds = 0;
  BySide<int> lost{};  ///< Health in d20, Unit Strength in 3d6.
  BySide<int> left{};

  bool operator==(const Ending&) const = default;
};

constexpr Ending ending_with(Outcome outcome, int rounds, BySide<int> began, BySide<int> left) {
  return {
      outcome,
      rounds,
      {{lost_between(began[Side::a], left[Side::a]), lost_between(began[Side::b], left[Side::b])}},
      left};
}

}  // namespace sandtable::detail

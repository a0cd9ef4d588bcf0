#pragma once

#include "sandtable/rules/vocabulary.hpp"

namespace sandtable::detail {

inline constexpr int outcome_count = every<Outcome>().size();

/// A tally counts lengths, and what each side has left, apart for each outcome.
constexpr std::size_t counter_for(int value, int outcome) {
  const int index = value * outcome_count + outcome;
  return static_cast<std::size_t>(index);
}

}  // namespace sandtable::detail

#pragma once

#include "sandtable/rules/vocabulary.hpp"

namespace sandtable::detail {

inline constexpr int outcome_count = every<Outcome>().size();

/// A tally has one counter for each length and outcome together.
constexpr std::size_t length_index(int rounds, int outcome) {
  const int index = rounds * outcome_count + outcome;
  return static_cast<std::size_t>(index);
}

}  // namespace sandtable::detail

#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "experiments/armies/battleground.hpp"
#include "experiments/armies/recruiter.hpp"
#include "experiments/odds_finder.hpp"

namespace sandtable::detail {

/// The armies to look for.
struct ArmyWanted {
  std::span<const Recruit> pool;
  Force opponent;
  Force pattern;  ///< How they fight. It has no units.
  std::optional<Gold> budget;
  std::optional<double> score;  ///< For the opponent. If empty, the lowest that the budget buys.
  std::size_t count = 1;
  std::int64_t battles = 0;  ///< The most to fight, where a large one counts as several.
  std::string dice;          ///< The name of a stream, whose own dice are left unused.

  [[nodiscard]] Force muster(const ArmyList& list) const;
};

/// The best found, and best first. No two have the same kinds of unit. It is empty if no army can
/// be fielded. docs/methods-searches.md describes the search.
std::vector<ArmyList> search_armies(const Battleground& ground, const ArmyWanted& wanted,
                                    OddsFinder& finder);

}  // namespace sandtable::detail

#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "experiments/armies/battleground.hpp"
#include "experiments/armies/recruiter.hpp"
#include "experiments/odds_finder.hpp"

namespace sandtable::detail {

/// The `pattern` says how it fights, and has no units.
Force force_of(const ArmyList& list, std::span<const Recruit> pool, Force pattern = {});

struct Opponent {
  const Battleground* ground;
  Force force;
};

/// The armies to look for.
struct ArmyWanted {
  std::span<const Recruit> pool;
  /// 1 or 64, who share the battles. Their grounds are of one study, system and side.
  std::vector<Opponent> opponents;
  Force pattern;
  std::optional<Gold> budget;
  std::optional<double> score;  ///< For the opponent. If empty, the lowest that the budget buys.
  std::size_t count = 1;
  std::int64_t battles = 0;  ///< The most to fight, where a large one counts as several.
  std::string dice;          ///< The name of a stream, whose own dice are left unused.

  [[nodiscard]] Force muster(const ArmyList& list) const { return force_of(list, pool, pattern); }
};

/// The best found, and best first. No two have the same kinds of unit. It is empty if no army can
/// be fielded. docs/methods-searches.md describes the search.
std::vector<ArmyList> search_armies(const ArmyWanted& wanted, OddsFinder& finder);

}  // namespace sandtable::detail

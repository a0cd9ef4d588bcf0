#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "sandtable/analysis/statistics.hpp"
#include "sandtable/experiments/effort.hpp"
#include "sandtable/experiments/plans.hpp"
#include "sandtable/study/study.hpp"

namespace sandtable {

/// An army for the party to meet.
struct SuggestedArmy {
  Matchup matchup;  ///< Of `EncounterResult::study`.
  Gold cost = 0;
  Estimate score;       ///< The party's.
  Distribution result;  ///< On dice that the search did not use.
  Plans plans;
  /// How far it is from the score that was asked for, allowing for stalemates. Without one, the
  /// party's score.
  double miss = 0;
};

struct EncounterResult {
  /// How far from the score that was asked for an army may be, and still count as giving it.
  static constexpr double near_enough = 0.05;
  /// It gives so many armies if it can, even if some are not near enough.
  static constexpr std::size_t fewest_kinds = 3;

  System system = System::d20;
  Study study;  ///< With the suggested armies added. Each is named by its units: "3 x orcs, 2 x
                ///< ogres".
  Side party_side = Side::a;
  std::optional<std::size_t> ground;  ///< The match-up whose map and terms were used.
  std::vector<std::size_t> units;     ///< Those that it chose from.
  std::vector<SuggestedArmy> armies;  ///< The best first. No two have the same kinds of unit.
  int room = 0;                       ///< The most units that an army can have there.
  Work work;

  [[nodiscard]] const Army& army_of(const SuggestedArmy& suggested) const {
    return study.armies.at(suggested.matchup.unit(enemy_of(party_side)));
  }
};

/// Finds armies as `study.encounter` asks, in the study's first system. Throws InputError if it
/// asks for nothing, or for what no army could be.
EncounterResult find_encounters(const Study& study, const Options& options = {});

}  // namespace sandtable

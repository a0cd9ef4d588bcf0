#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "sandtable/rules/vocabulary.hpp"

// The parts of a study that each belong to one experiment.

namespace sandtable {

struct CalibrationSettings {
  double shrink = 0.01;  ///< Scores are pulled this far in from 0 and 1 before the fit.
  double misfit = 0.15;  ///< A score further than this from its prediction is a misfit.
};

/// Bounds on one number of one match-up, for `check`.
struct Expectation {
  System system = System::d20;
  std::size_t matchup = 0;  ///< An index into the study's match-ups.
  std::string metric;       ///< A numeric column of win_rates.csv.
  std::optional<double> min;
  std::optional<double> max;
};

struct CheckSettings {
  double tolerance = 0.01;  ///< How far a chance, or a mean share lost, may move from the baseline.
  std::vector<Expectation> expectations;
};

/// The *panel* is every peer in every kit.
struct BalanceSettings {
  std::vector<std::string> peers{"human", "dwarf", "elf", "halfling", "orc"};
  /// Units in words, with no ancestry or veterancy.
  std::vector<std::string> kits{"infantry shield medium", "infantry two_handed light",
                                "cavalry dual_wield light", "hybrid one_handed shortbow light",
                                "ranged longbow light"};
  std::vector<std::string> veterancies{"recruit", "regular", "veteran"};
  std::optional<int> distance;  ///< The rules' own, if empty.
  double tolerance = 0.25;      ///< How far worth may be from a tier and still be fair.
  int max_changes = 3;          ///< The most stat points that a fix may change.
  std::vector<Stat> lock;       ///< Stats that a fix must leave alone.
};

struct LoadoutSettings {
  std::optional<Gold> budget;
  int cycles = 10;  ///< How long a unit is kept, and so pays upkeep.
  std::vector<std::string> ancestries{"human"};
  std::string veterancy = "recruit";
  std::vector<Stance> stances{Stance::advance};
  std::vector<std::string> qualities;  ///< A build has one of these, or none.
  /// The study's units by name, or units in words. If empty, the panel as recruits and as regulars.
  std::vector<std::string> opponents;
};

struct AuditSettings {
  int builds = 2'400;                  ///< How many to sample, to the nearest 40 below.
  std::vector<std::string> qualities;  ///< A build has one of these, or none.
};

}  // namespace sandtable

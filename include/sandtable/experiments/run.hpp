#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "sandtable/analysis/calibration.hpp"
#include "sandtable/analysis/caveat.hpp"
#include "sandtable/experiments/aims.hpp"
#include "sandtable/experiments/effort.hpp"
#include "sandtable/experiments/plans.hpp"
#include "sandtable/study/study.hpp"

namespace sandtable {

/// One match-up in one system.
struct Bout {
  System system = System::d20;
  std::size_t matchup = 0;  ///< An index into the study's match-ups.
};

/// All that a study fights, by system and then by match-up.
std::vector<Bout> bouts_of(const Study& study);

struct MatchupResult {
  System system = System::d20;
  std::size_t matchup = 0;  ///< An index into the study's match-ups.
  Distribution distribution;
};

struct FoughtMatchup : MatchupResult {
  Plans plans;
};

/// How far one change of tactics moves a battle that is fought as written.
struct Probe {
  /// For all of an army's units that can take it. One of the two is set.
  struct Change {
    std::optional<Stance> stance;
    std::optional<Doctrine> doctrine;
    double a_score = 0;
  };

  std::size_t matchup = 0;
  BySide<std::optional<Change>> best{};  ///< Empty if none was seen to help that side.
  std::int64_t trials = 0;               ///< Behind each score.
};

struct SystemResult {
  System system = System::d20;
  std::vector<Odds> odds;  ///< One for each match-up, and all 0 for one that is not of this system.
  Calibration calibration;
  std::vector<Caveat> caveats;
  std::vector<Probe> probes;
};

struct RunResult {
  /// By system, then by match-up. Empty if the results went to `on_results`.
  std::vector<MatchupResult> matchups;
  std::vector<Plans> plans;  ///< One for each of those.
  std::vector<SystemResult> systems;
  std::vector<Aims> aims;  ///< For each match-up of fighters, while hit locations are on.
  Work work;
};

struct RunOptions {
  Machine machine;
  Effort effort;  ///< By default it samples the study's trials.
  /// If set, it takes the results in order, some at a time, and the run keeps none of them.
  std::function<void(std::span<const FoughtMatchup>)> on_results;
};

/// Fights every match-up in every system of the study. Throws InputError if there is none.
RunResult run_study(const Study& study, const RunOptions& options = {});

}  // namespace sandtable

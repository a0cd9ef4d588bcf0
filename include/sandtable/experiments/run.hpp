#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include "sandtable/analysis/calibration.hpp"
#include "sandtable/analysis/caveat.hpp"
#include "sandtable/engine/options.hpp"
#include "sandtable/study/study.hpp"

namespace sandtable {

struct MatchupResult {
  System system = System::d20;
  std::size_t matchup = 0;  ///< An index into the study's match-ups.
  Distribution distribution;
};

struct SystemResult {
  System system = System::d20;
  std::vector<Odds> odds;  ///< One for each match-up.
  Calibration calibration;
  std::vector<Caveat> caveats;
};

struct RunResult {
  /// By system, then by match-up. Empty if the results went to `on_results`.
  std::vector<MatchupResult> matchups;
  std::vector<SystemResult> systems;
  std::int64_t engagements = 0;
  double seconds = 0;  ///< Spent fighting.
  Backend backend = Backend::automatic;
  int threads = 0;
};

struct RunOptions {
  Machine machine;
  /// If set, it takes the results in order, some at a time, and the run keeps none of them.
  std::function<void(std::span<const MatchupResult>)> on_results;
};

/// Fights every match-up in every system of the study. Throws InputError if there is none.
RunResult run_study(const Study& study, const RunOptions& options = {});

}  // namespace sandtable

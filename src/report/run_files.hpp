#pragma once

#include <span>

#include "report/answer.hpp"
#include "report/matchup_cards.hpp"
#include "report/staged_files.hpp"
#include "sandtable/experiments/run.hpp"

namespace sandtable::detail {

/// Writes the reports of a run while it goes on.
class RunFiles {
 public:
  RunFiles(const Study& study, StagedFiles& files, int threads);

  /// For RunOptions::on_results.
  void add(std::span<const MatchupResult> results);
  /// Writes run.json, and returns the rest of the reports for the caller to write.
  Answer finish(const RunResult& run, Summary summary);

 private:
  const Study& study_;
  StagedFiles& files_;
  int threads_;
  MatchupCards cards_;
};

}  // namespace sandtable::detail

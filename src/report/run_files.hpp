#pragma once

#include <span>

#include "report/staged_files.hpp"
#include "sandtable/experiments/run.hpp"

namespace sandtable::detail {

/// Writes the reports of a run while it goes on.
class RunFiles {
 public:
  RunFiles(const Study& study, StagedFiles& files, int threads);

  /// For RunOptions::on_results.
  void add(std::span<const MatchupResult> results);
  void finish(const RunResult& run);

 private:
  const Study& study_;
  StagedFiles& files_;
  int threads_;
};

}  // namespace sandtable::detail

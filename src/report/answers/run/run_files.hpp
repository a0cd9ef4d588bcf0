#pragma once

#include <set>
#include <span>

#include "platform/staged_files.hpp"
#include "report/answers/run/matchup_cards.hpp"
#include "report/model/answer.hpp"

namespace sandtable::detail {

/// Writes the reports of a run while it goes on.
class RunFiles {
 public:
  /// Every file that a run may write. One that it does not write is deleted, lest it pass for new.
  static std::vector<std::string> names();

  RunFiles(const Study& study, StagedFiles& files, int threads, std::set<std::string> wanted);

  /// For RunOptions::on_results.
  void add(std::span<const MatchupResult> results);

  /// Writes run.json, and returns the rest of the reports for the caller to write.
  Answer finish(const RunResult& run);

 private:
  const Study& study_;
  StagedFiles& files_;
  int threads_;
  std::set<std::string> wanted_;
  MatchupCards cards_;
};

}  // namespace sandtable::detail

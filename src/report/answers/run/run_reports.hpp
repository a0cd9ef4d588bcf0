#pragma once

#include <set>
#include <string>

#include "report/answers/run/matchup_cards.hpp"
#include "report/model/long_table.hpp"

namespace sandtable::detail {

/// Makes the reports of a run while it goes on.
class RunReports {
 public:
  /// The file names of all that a run may give.
  static std::vector<std::string> names();
  /// Those of them that this study has nothing for.
  static std::set<std::string> names_idle_for(const Study& study);

  /// Of the `wanted` reports, those that grow with the match-ups go to `take_rows`.
  RunReports(const Study& study, std::set<std::string> wanted, int threads, TakeRows take_rows);

  /// For RunOptions::on_results.
  void add(std::span<const FoughtMatchup> results);
  /// The page and the rest of the tables.
  [[nodiscard]] Answer finish(const RunResult& run) const;

  [[nodiscard]] std::span<const FoughtMatchup> firsts() const { return cards_.firsts(); }

 private:
  [[nodiscard]] bool wants(const std::string& table) const {
    return wanted_.contains(table + ".csv");
  }

  const Study& study_;
  std::set<std::string> wanted_;
  int threads_;
  TakeRows take_rows_;
  MatchupCards cards_;
};

}  // namespace sandtable::detail

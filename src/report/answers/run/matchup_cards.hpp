#pragma once

#include <span>

#include "sandtable/experiments/run.hpp"
#include "sandtable/report/answer.hpp"

namespace sandtable::detail {

/// What a run's page shows of each match-up, for as many of them as a page can bear.
class MatchupCards {
 public:
  explicit MatchupCards(const Study& study);

  void add(std::span<const FoughtMatchup> results);
  [[nodiscard]] Tables tables(const RunResult& run) const;
  /// The results of the first few match-ups, for the summary.
  [[nodiscard]] std::span<const FoughtMatchup> firsts() const { return firsts_; }

 private:
  void add_card(const FoughtMatchup& entry);
  void add_details(const FoughtMatchup& entry);

  const Study& study_;
  Table cards_;
  Table details_;
  Table advice_;
  Table battle_units_;
  Table plans_;
  std::vector<FoughtMatchup> firsts_;
};

}  // namespace sandtable::detail

#pragma once

#include <span>

#include "sandtable/experiments/run.hpp"
#include "sandtable/report/answer.hpp"

namespace sandtable::detail {

/// What a run's page shows of each match-up, for as many of them as a page can bear.
class MatchupCards {
 public:
  explicit MatchupCards(const Study& study);

  void add(std::span<const MatchupResult> results);
  [[nodiscard]] Tables tables() const;
  /// The first few results that are of battles.
  [[nodiscard]] std::span<const MatchupResult> battles() const { return battles_; }

 private:
  const Study& study_;
  Table cards_;
  std::vector<MatchupResult> battles_;
};

}  // namespace sandtable::detail

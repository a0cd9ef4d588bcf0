#pragma once

#include <span>

#include "report/answer.hpp"
#include "sandtable/experiments/run.hpp"

namespace sandtable::detail {

/// What a run's page shows of each match-up, for as many of them as a page can bear.
class MatchupCards {
 public:
  explicit MatchupCards(const Study& study);

  void add(std::span<const MatchupResult> results);
  [[nodiscard]] NamedTables tables() const;

 private:
  const Study& study_;
  Table cards_;
};

}  // namespace sandtable::detail

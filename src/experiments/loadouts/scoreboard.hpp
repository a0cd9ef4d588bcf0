#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "base/race.hpp"
#include "experiments/odds_finder.hpp"
#include "sandtable/study/study.hpp"

namespace sandtable::detail {

/// The mean scores of many units against one list of opponents.
///
/// Each opponent has its own dice, which all the units share. Units that the system cannot tell
/// apart are fought once, and so score exactly the same.
class Scoreboard {
 public:
  using Entry = std::size_t;

  Scoreboard(const Study& study, System system, std::span<const Unit> opponents,
             OddsFinder& finder);

  /// The unit must outlive the scoreboard.
  Entry enter(const Unit& unit);

  /// Scores each anew with `trials`, spread over all the opponents, unless its score is final.
  Race::Scores play(std::span<const Entry> entries, std::int64_t trials);

  [[nodiscard]] std::size_t size() const { return rows_.size(); }
  [[nodiscard]] Estimate score(Entry entry) const { return rows_[entry].score; }

 private:
  struct Row {
    const Unit* unit;
    Estimate score;
    bool is_played = false;
  };

  [[nodiscard]] Engagement engagement(const Unit& unit, const Unit& opponent) const;

  const Study& study_;
  System system_;
  std::span<const Unit> opponents_;
  OddsFinder& finder_;
  std::vector<Row> rows_;
  std::multimap<Engagement, Entry> by_first_engagement_;
};

}  // namespace sandtable::detail

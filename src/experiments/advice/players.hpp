#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "base/progress_meter.hpp"
#include "game/match.hpp"
#include "sandtable/analysis/statistics.hpp"

namespace sandtable::detail {

/// A Match for each thread, all at one moment.
class Players {
 public:
  explicit Players(const Machine& machine);

  void go_to(const Moment& moment);
  [[nodiscard]] Match& first() const { return *matches_.front(); }
  [[nodiscard]] int threads() const { return static_cast<int>(matches_.size()); }
  [[nodiscard]] ProgressMeter& progress() const { return progress_; }

  /// Gives `play(match, number)` for each number below `count`, whatever the threads. It is so much
  /// of the stage's progress.
  std::vector<PlayedOut> play(std::size_t count, double part,
                              const std::function<PlayedOut(Match&, std::size_t)>& play);

 private:
  std::vector<std::unique_ptr<Match>> matches_;
  ProgressMeter own_meter_;
  ProgressMeter& progress_;
};

/// For the playout of that number. All choices share them, so that they differ by less than their
/// luck.
std::uint64_t seed_of_playout(std::uint64_t seed, std::size_t number);

/// 1 for that side's win, and a half for a draw.
double score_for(Side side, Outcome outcome);

/// The odds from the players' moment on, as the tactics play it. `first` may be null.
Odds odds_from(Players& players, const Choice* first, std::int64_t battles, std::uint64_t seed);

}  // namespace sandtable::detail

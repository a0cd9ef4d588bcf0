#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "base/progress_meter.hpp"
#include "sandtable/analysis/statistics.hpp"

namespace sandtable::detail {

/// How every search chooses: it tries all of its candidates a little, on shared dice, drops those
/// that are clearly worse, and tries the rest more.
///
/// A candidate is clearly worse if its score, with `z` standard errors added, is below its bar. The
/// usual bar is the best score with as many taken off. So a heat wrongly drops a candidate for any
/// one rival at most once in 740 times, however their dice are related. Where a heat has fewer
/// `places` than there are hopefuls, the rest go too, and that risk is the search's own.
struct Race {
  static constexpr double z = 3;
  static constexpr std::size_t everyone = SIZE_MAX;
  using Scores = std::vector<std::optional<Estimate>>;

  /// For each heat, the most that go on from it.
  std::vector<std::size_t> places;
  /// Plays a heat of these candidates, which come best first. It gives each one's score over all
  /// its heats so far, or nothing to take it out.
  std::function<Scores(std::span<const std::size_t> candidates, std::size_t heat)> play;
  /// If set, it gives every candidate a bar of its own after each heat.
  std::function<std::vector<double>()> bars{};
  bool keeps_first = false;  ///< Candidate 0 is the one to beat, and is never dropped.
  ProgressMeter* progress = nullptr;

  /// Those that are left, best first. Their scores are flattered by the luck that chose them, so
  /// measure afresh whatever is reported.
  [[nodiscard]] std::vector<std::size_t> run(std::size_t candidates) const;

  /// The bar that a rival sets.
  static double surely(Estimate score) { return score.interval(z).low; }
};

/// A mean of about 0 to 1 over some trials. Even 100% has an error.
Estimate sampled_score(double mean, std::int64_t trials);

}  // namespace sandtable::detail

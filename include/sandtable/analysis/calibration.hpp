#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sandtable/analysis/statistics.hpp"
#include "sandtable/study/study.hpp"

namespace sandtable {

/// One unit's measured strength, beside the book's rating. What cannot be measured is empty, and
/// `note` says why.
struct UnitCalibration {
  std::optional<int> group;  ///< From 1. Units of different groups are linked by no match-ups.
  int matchups = 0;
  std::optional<double> mean_score;
  std::optional<double> strength;  ///< Log-odds, with mean 0 in the group.
  std::optional<Interval> strength_interval;
  std::optional<double> implied_rating;
  std::optional<double> residual;  ///< The implied rating less the book's.
  std::string note;
};

/// How the higher-rated side does in all the match-ups with one gap in rating.
struct RatingGap {
  int gap = 0;
  int matchups = 0;
  double mean_score = 0;
  double min_score = 1;
  double max_score = 0;
  int upsets = 0;
};

/// A match-up that the strengths predict badly.
struct Misfit {
  std::size_t matchup = 0;
  double score = 0;
  double predicted = 0;
};

/// How well the strength rating predicts one system's results.
struct Calibration {
  std::vector<UnitCalibration> units;  ///< The study's units, then its armies, then its fighters.
  std::vector<RatingGap> gaps;
  std::vector<Misfit> misfits;
  int groups = 0;
  std::optional<double> rank_correlation;
  std::optional<double> log_odds_per_rating;
  std::optional<double> brier_score;
  std::optional<double> upset_share;
};

/// `odds` has one entry for each of the study's match-ups. A unit's match-up with itself is left
/// out.
Calibration calibrate(const Study& study, std::span<const Odds> odds);

}  // namespace sandtable

#pragma once

#include <cstddef>
#include <vector>

#include "sandtable/experiments/sweep.hpp"

// What a sweep shows. A `cell` is an index into a point's cells.

namespace sandtable {

/// The score is on different sides of a half at two points that follow each other along one axis,
/// whose values are numbers or veterancies, in rising order. Points that are even are passed over.
/// Nothing is interpolated: the curves have steps and reversals.
struct Crossing {
  std::size_t cell = 0;
  std::size_t axis = 0;
  std::size_t from_point = 0;
  std::size_t to_point = 0;
};

std::vector<Crossing> crossings_of(const SweepResult& sweep);

/// Along an axis of words that have no order, some favour one side and some the other.
struct Divide {
  std::size_t cell = 0;
  std::size_t axis = 0;
  BySide<std::vector<std::size_t>> points{};  ///< Those at which that side is the favourite.
};

std::vector<Divide> divides_of(const SweepResult& sweep);

/// The axes along which no match-up's odds change.
std::vector<std::size_t> idle_axes_of(const SweepResult& sweep);

/// How far one point is from the study as written.
struct PointEffect {
  std::size_t point = 0;
  std::size_t most_moved_cell = 0;
  double largest_shift = 0;  ///< In size, as is the mean.
  double mean_shift = 0;
  int reversals = 0;  ///< Match-ups whose favourite changes sides.
};

/// The largest shift first.
std::vector<PointEffect> effects_of(const SweepResult& sweep);

}  // namespace sandtable

#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sandtable/experiments/run.hpp"

namespace sandtable {

/// A key of a study, and values for it as `--set` takes them.
struct Axis {
  std::string key;
  std::vector<std::string> values;
};

/// Reads "KEY=a,b,c", "KEY=lo..hi" or "KEY=lo..hi:step". Throws InputError.
Axis parse_axis(std::string_view text);

/// The variants of a study to fight. A point has one value for each axis, as an index.
struct SweepPlan {
  std::vector<Axis> axes;
  std::vector<std::vector<std::size_t>> points;
};

/// Every combination, with the last axis changing fastest. Throws InputError past the limit.
SweepPlan grid_of(std::vector<Axis> axes);

/// Changes each switch of the study's systems in turn, and then each doctrine and stance. An axis
/// has the value in force first.
SweepPlan rulings_of(const Study& study);

/// Reads the study with some further "KEY=VALUE" settings.
using StudyLoader = std::function<Study(const std::vector<std::string>& settings)>;

/// One match-up in one system, at one point.
struct SweepCell {
  Odds odds;
  Estimate delta;  ///< Side a's score, less its score in the study as written.
};

struct SweepResult {
  SweepPlan plan;
  Study study;  ///< As written.
  /// These have an entry for each of `bouts_of(study)`.
  std::vector<Odds> as_written;
  std::vector<std::vector<SweepCell>> points;
  Work work;
};

struct SweepOptions {
  Machine machine;
  Effort effort;  ///< By default it solves what can be solved.
  /// If set, it gets each point's study and whole results, some at a time, each with its cell.
  std::function<void(std::size_t point, const Study&, std::span<const FoughtMatchup>,
                     std::span<const SweepCell>)>
      on_results;
};

/// Fights every point on the same dice. It loads them all first, so a bad value throws InputError
/// before any work.
SweepResult sweep_study(const StudyLoader& load, SweepPlan plan, const SweepOptions& options = {});

}  // namespace sandtable

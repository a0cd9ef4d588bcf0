#pragma once

#include <cstdint>
#include <functional>
#include <mutex>
#include <span>
#include <vector>

#include "engine/sampler.hpp"
#include "sandtable/engine/distribution.hpp"
#include "sandtable/engine/options.hpp"

namespace sandtable::detail {

/// A match-up to fight, and the dice to fight it with.
struct Job {
  Engagement engagement;
  Stream stream;
};

/// Spreads jobs over threads, and keeps track of how far the whole errand has come.
class Runner {
 public:
  explicit Runner(Machine machine);

  /// The next call does this share of the whole errand, for the progress reports.
  void begin_stage(double share);

  /// Plays trials 0 to `trials` - 1 of each job.
  std::vector<Distribution> sample(std::span<const Job> jobs, std::int64_t trials);

  [[nodiscard]] const Machine& machine() const { return machine_; }
  [[nodiscard]] std::int64_t engagements() const { return progress_.engagements; }

 private:
  void report(double share_of_stage, std::int64_t engagements);

  Machine machine_;
  const Kernel& kernel_;
  std::mutex mutex_;
  Progress progress_;
  double stage_share_ = 1;
};

}  // namespace sandtable::detail

#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <limits>
#include <map>
#include <span>
#include <vector>

#include "base/progress_meter.hpp"
#include "engine/gpu/launch_queue.hpp"
#include "engine/sampler.hpp"
#include "engine/schedule/relay.hpp"
#include "sandtable/engine/distribution.hpp"
#include "sandtable/engine/options.hpp"

namespace sandtable::detail {

/// A match-up to fight, and the dice to fight it with.
struct Job {
  Engagement engagement;
  Stream stream;
};

/// How to find a job's odds.
struct JobSettings {
  Method method = Method::sample;
  std::int64_t trials = 0;  ///< With `trials_needed`, the most that a job gets.
  /// If set, a job stops once it has as many trials as this estimates from its results so far. It
  /// is asked at fixed counts, so threads cannot change where a job stops.
  std::function<double(const Distribution&)> trials_needed;
  /// With `trials_needed`, about the most that it can come to.
  double most_trials_needed = std::numeric_limits<double>::infinity();
  /// Whether `Method::automatic` samples what it could solve, if that is far quicker.
  bool may_give_up = true;
};

/// Spreads jobs over threads. Each call fills the stage that its `progress` is at.
class Runner {
 public:
  explicit Runner(Machine machine);

  /// Throws InputError if the method is exact and a job has too many states.
  std::vector<Distribution> fight(std::span<const Job> jobs, const JobSettings& settings);

  /// Calls `work` for each batch of `trials`, on all threads. For callers that need
  /// more of each trial than a tally keeps.
  void for_batches(TrialRange trials, std::int64_t batch_size,
                   const std::function<void(TrialRange)>& work);

  [[nodiscard]] Sampler sampler(const Job& job) const {
    return {job.engagement, job.stream, kernel_};
  }

  [[nodiscard]] const Machine& machine() const { return machine_; }
  [[nodiscard]] ProgressMeter& progress() { return progress_; }
  [[nodiscard]] std::int64_t engagements() const { return engagements_; }
  /// Whether some duel was too large for a flowchart.
  [[nodiscard]] bool has_lacked_flowchart() const { return has_lacked_flowchart_; }
  /// Why the processor has played what `auto` would have given to this machine's GPU, if it has.
  [[nodiscard]] const std::string& gpu_failure() const { return gpu_failure_; }

 private:
  /// A job under way.
  struct JobInProgress {
    const Job* spec;
    Distribution* result;
    double share;  ///< Of the stage, still to be reported.
    double trials_expected;
  };

  class Batches;

  void count_played(double part_of_stage, std::int64_t engagements);
  /// Returns those that `auto` has given up on.
  std::vector<JobInProgress> solve_all(std::span<const JobInProgress> jobs,
                                       const JobSettings& settings);
  /// With no rounds if `auto` gives up.
  Distribution solve_one(const JobInProgress& job, const JobSettings& settings);
  void sample_all(std::vector<JobInProgress> jobs, const JobSettings& settings);
  void play(std::span<JobInProgress> jobs, TrialRange trials);
  /// Plays those of the batches that the device can, and returns the numbers of the rest.
  std::vector<std::size_t> play_on_device(std::span<const JobInProgress> jobs,
                                          const Batches& batches, RankShare share,
                                          const gpu::LaunchQueue::Deliver& deliver);
  bool takes_device(std::span<const JobInProgress> jobs, std::int64_t trials);

  Machine machine_;
  Backend asked_;
  const Kernel& kernel_;
  std::map<Engagement, Distribution> solved_;
  std::size_t solved_bins_ = 0;
  ProgressMeter own_meter_;
  ProgressMeter& progress_;
  std::atomic<std::int64_t> engagements_ = 0;
  std::atomic<bool> has_lacked_flowchart_ = false;
  std::string gpu_failure_;
};

}  // namespace sandtable::detail

#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "engine/schedule/runner.hpp"
#include "experiments/plans/stances.hpp"
#include "sandtable/analysis/statistics.hpp"
#include "sandtable/experiments/effort.hpp"

namespace sandtable::detail {

/// About how many numbers a job and its result hold.
std::int64_t size_of(const Job& job);

/// Jobs are made and fought in lots of about this size, so that memory does not follow their
/// number.
inline constexpr std::int64_t most_size_at_a_time = 1 << 19;

/// The engine as the experiments use it: it turns an Effort into settings, and keeps account of the
/// Work.
class OddsFinder {
 public:
  using MakeJob = std::function<OpenJob(std::size_t)>;

  OddsFinder(const Machine& machine, const Effort& effort, Method usual_method);

  /// Finds each job's odds, with `usual_trials` unless the effort says otherwise.
  std::vector<Distribution> fight(std::span<const Job> jobs, std::int64_t usual_trials);

  /// The same for any number of jobs, which are made as they are needed and of which only the odds
  /// are kept.
  std::vector<Odds> odds(std::size_t count, const MakeJob& make_job, std::int64_t usual_trials);

  /// Goes on with a job that `fight` has sampled until `is_enough`, or to `most` trials in all. It
  /// leaves the result alone if the user has set the trials or the precision.
  void sample_until(const Job& job, Distribution& result, std::int64_t most,
                    const std::function<bool(const Distribution&)>& is_enough);

  /// A cheap first look that samples `trials`, whatever the effort says.
  std::vector<Odds> rough_odds(std::size_t count, const MakeJob& make_job, std::int64_t trials);

  /// Fights jobs only to choose among them, and hands `take` each result in order.
  void try_out(std::size_t count, const std::function<Job(std::size_t)>& make_job,
               JobSettings settings, const std::function<void(const Distribution&)>& take);

  [[nodiscard]] Method method() const { return method_; }
  /// True if the user has set the trials or the precision, so that `usual_trials` is not used.
  [[nodiscard]] bool is_told() const { return effort_.trials || effort_.precision; }
  [[nodiscard]] std::int64_t no_more_than_told(std::int64_t trials) const {
    return std::min(trials, effort_.trials.value_or(trials));
  }
  [[nodiscard]] Runner& runner() { return runner_; }
  [[nodiscard]] ProgressMeter& progress() { return runner_.progress(); }
  [[nodiscard]] Work work() const;

 private:
  [[nodiscard]] JobSettings settings_for(std::int64_t usual_trials) const;
  std::vector<Distribution> carry_out(std::span<const Job> jobs, const JobSettings& settings);
  std::vector<Odds> carry_out(std::size_t count, const MakeJob& make_job,
                              const JobSettings& settings);
  void count(const Distribution& result, const JobSettings& settings);

  Runner runner_;
  Effort effort_;
  Method method_;
  Work work_;
  std::int64_t engagements_tried_ = 0;
};

}  // namespace sandtable::detail

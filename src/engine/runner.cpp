#include "engine/runner.hpp"

#include <algorithm>

#include "engine/backends.hpp"
#include "engine/parallel.hpp"
#include "engine/tally.hpp"

namespace sandtable::detail {
namespace {

/// Large enough that planning and merging a batch cost a few percent, and small enough that the
/// threads finish together.
constexpr std::int64_t batch_size = std::int64_t{64} * block_size;

}  // namespace

Runner::Runner(Machine machine)
    : machine_(std::move(machine)), kernel_(kernel_for(machine_.backend)) {
  machine_.backend = resolve(machine_.backend);
  machine_.threads = thread_count(machine_.threads);
}

void Runner::begin_stage(double share) { stage_share_ = share; }

void Runner::report(double share_of_stage, std::int64_t engagements) {
  const std::scoped_lock lock(mutex_);
  progress_.share_done = std::min(1.0, progress_.share_done + share_of_stage * stage_share_);
  progress_.engagements += engagements;
  if (machine_.on_progress) machine_.on_progress(progress_);
}

std::vector<Distribution> Runner::sample(std::span<const Job> jobs, std::int64_t trials) {
  std::vector<Distribution> results(jobs.size());
  std::vector<std::mutex> guards(jobs.size());
  const auto batches = static_cast<std::size_t>((trials + batch_size - 1) / batch_size);
  const double all_trials = static_cast<double>(jobs.size()) * static_cast<double>(trials);
  parallel_for(jobs.size() * batches, machine_.threads, [&](std::size_t task) {
    const std::size_t index = task / batches;
    const std::int64_t first = static_cast<std::int64_t>(task % batches) * batch_size;
    const TrialRange range{first, std::min(batch_size, trials - first)};
    const Job& job = jobs[index];
    Tally<std::int64_t> tally(stakes_of(job.engagement));
    Sampler(job.engagement, job.stream, kernel_)
        .play(range,
              [&](const Heat& heat, const Endings& endings) { tally.add(endings, heat.size); });
    const Distribution part = tally.distribution();
    report(static_cast<double>(range.count) / all_trials, range.count);
    const std::scoped_lock lock(guards[index]);
    add_trials(results[index], part);
  });
  return results;
}

}  // namespace sandtable::detail

#include "engine/schedule/runner.hpp"

#include <algorithm>
#include <mutex>
#include <utility>

#include "engine/gpu/device.hpp"
#include "engine/schedule/backends.hpp"
#include "engine/schedule/gather.hpp"
#include "engine/solver/solver.hpp"
#include "engine/tally/tally.hpp"
#include "platform/threads.hpp"

namespace sandtable::detail {
namespace {

/// Solutions are kept for identical match-ups to share, up to about 100 MB.
constexpr std::size_t most_solved_bins = 4'000'000;

/// The next count at which a job may stop: a quarter more, in whole blocks.
std::int64_t next_stop(std::int64_t trials) {
  return trials + (trials / 4 / block_size + 1) * block_size;
}

std::size_t bins_in(const Distribution& result) {
  constexpr std::size_t for_the_key = 40;
  return for_the_key + result.rounds.size() + result.sides[Side::a].lost.size() +
         result.sides[Side::b].lost.size();
}

/// The sampler of the job whose batches the threads have come to. The flowchart of a duel with many
/// effects can take longer than a batch of it.
class LatestSampler {
 public:
  std::shared_ptr<const Sampler> of(const Job& job, const Kernel& kernel) {
    std::shared_ptr<Entry> entry;
    {
      const std::scoped_lock lock(mutex_);
      if (std::exchange(job_, &job) != &job) latest_ = std::make_shared<Entry>();
      entry = latest_;
    }
    const std::scoped_lock lock(entry->mutex);
    if (!entry->sampler) entry->sampler.emplace(job.engagement, job.stream, kernel);
    return {entry, &*entry->sampler};
  }

 private:
  struct Entry {
    std::mutex mutex;
    std::optional<Sampler> sampler;
  };

  std::mutex mutex_;
  const Job* job_ = nullptr;
  std::shared_ptr<Entry> latest_;
};

}  // namespace

/// The batches of some jobs, numbered through one job after another.
class Runner::Batches {
 public:
  Batches(std::span<const JobInProgress> jobs, TrialRange trials) : jobs_(jobs), trials_(trials) {
    for (const JobInProgress& job : jobs)
      starts_.push_back(batches_in(trials, batch_size_for(job.spec->engagement), starts_.back()));
  }

  [[nodiscard]] std::size_t size() const { return starts_.back(); }

  /// The index of its job, and its trials.
  std::pair<std::size_t, TrialRange> operator[](std::size_t number) const {
    const auto index =
        static_cast<std::size_t>(std::ranges::upper_bound(starts_, number) - starts_.begin()) - 1;
    return {index, batch_of(trials_, batch_size_for(jobs_[index].spec->engagement),
                            number - starts_[index])};
  }

 private:
  std::span<const JobInProgress> jobs_;
  TrialRange trials_;
  std::vector<std::size_t> starts_{0};
};

Runner::Runner(Machine machine)
    : machine_(std::move(machine)),
      asked_(machine_.backend),
      kernel_(kernel_for(asked_)),
      own_meter_(machine_.on_progress),
      progress_(machine_.meter != nullptr ? *machine_.meter : own_meter_) {
  machine_.backend = resolve(asked_);
  machine_.threads = thread_count(machine_.threads);
}

void Runner::count_played(double part_of_stage, std::int64_t engagements) {
  engagements_ += engagements;
  progress_.report(part_of_stage, engagements);
}

std::vector<Distribution> Runner::fight(std::span<const Job> jobs, const JobSettings& settings) {
  std::vector<Distribution> results(jobs.size());
  std::vector<JobInProgress> to_solve;
  std::vector<JobInProgress> to_sample;
  for (std::size_t i = 0; i < jobs.size(); ++i) {
    if (settings.method == Method::exact) require_solvable(jobs[i].engagement, "a match-up");
    const bool solves = settings.method != Method::sample && is_solvable(jobs[i].engagement);
    (solves ? to_solve : to_sample)
        .push_back({&jobs[i], &results[i], 1.0 / static_cast<double>(jobs.size()),
                    static_cast<double>(settings.trials)});
  }
  for (const JobInProgress& job : solve_all(to_solve, settings)) to_sample.push_back(job);
  sample_all(std::move(to_sample), settings);
  return results;
}

Distribution Runner::solve_one(const JobInProgress& job, const JobSettings& settings) {
  double reported = 0;
  const auto report_up_to = [&](double share_done) {
    progress_.report(job.share * (share_done - reported));
    reported = share_done;
  };
  const double trials = std::min(static_cast<double>(settings.trials), settings.most_trials_needed);
  Distribution solution = settings.method == Method::exact || !settings.may_give_up
                              ? solve(job.spec->engagement, report_up_to)
                              : solve_unless_slower(job.spec->engagement, trials, report_up_to)
                                    .value_or(Distribution());
  report_up_to(1);
  return solution;
}

std::vector<Runner::JobInProgress> Runner::solve_all(std::span<const JobInProgress> jobs,
                                                     const JobSettings& settings) {
  if (solved_bins_ > most_solved_bins) {
    solved_.clear();
    solved_bins_ = 0;
  }
  std::vector<JobInProgress> unsolved;
  std::vector<const Distribution*> solutions;
  for (const JobInProgress& job : jobs) {
    const auto [place, is_new] = solved_.try_emplace(job.spec->engagement);
    if (is_new) unsolved.push_back({job.spec, &place->second, job.share, 0});
    solutions.push_back(&place->second);
  }
  const auto credit = [&](std::size_t i) { progress_.report(unsolved[i].share); };
  const auto solve_here = [&](RankShare share, Slots<Distribution>& slots) {
    parallel_for(share.count, machine_.threads, [&](std::size_t nth) {
      slots.add(share[nth], solve_one(unsolved[share[nth]], settings));
    });
  };
  auto solved =
      gather<Distribution>(machine_, unsolved.size(), unsolved.size(), solve_here, credit);
  for (std::size_t i = 0; i < unsolved.size(); ++i) {
    solved_bins_ += bins_in(*solved[i]);
    *unsolved[i].result = std::move(*solved[i]);
  }
  std::vector<JobInProgress> given_up;
  for (std::size_t i = 0; i < jobs.size(); ++i) {
    *jobs[i].result = *solutions[i];
    if (solutions[i]->rounds.empty())
      given_up.push_back({jobs[i].spec, jobs[i].result, 0, jobs[i].trials_expected});
  }
  // With more trials at stake, a later call may go further.
  for (const JobInProgress& job : given_up) solved_.erase(job.spec->engagement);
  if (!jobs.empty())
    progress_.report(jobs.front().share * static_cast<double>(jobs.size() - unsolved.size()));
  return given_up;
}

void Runner::sample_all(std::vector<JobInProgress> jobs, const JobSettings& settings) {
  for (std::int64_t done = 0; !jobs.empty() && done < settings.trials;) {
    const std::int64_t stop =
        settings.trials_needed ? std::min(next_stop(done), settings.trials) : settings.trials;
    play(jobs, {done, stop - done});
    done = stop;
    if (!settings.trials_needed) break;
    for (JobInProgress& job : jobs) {
      job.trials_expected =
          std::min(settings.trials_needed(*job.result), static_cast<double>(settings.trials));
    }
    std::erase_if(jobs, [&](const JobInProgress& job) {
      const bool stops = job.trials_expected <= static_cast<double>(done);
      if (stops) progress_.report(job.share);
      return stops;
    });
  }
}

void Runner::play(std::span<JobInProgress> jobs, TrialRange trials) {
  const auto share_of = [&](const JobInProgress& job, std::int64_t count) {
    const double to_go = job.trials_expected - static_cast<double>(trials.first);
    return job.share * static_cast<double>(count) /
           std::max(to_go, static_cast<double>(trials.count));
  };
  const Batches batches(jobs, trials);
  const auto credit = [&](std::size_t index, std::int64_t count) {
    count_played(share_of(jobs[index], count), count);
  };
  const bool has_device = takes_device(jobs, trials.count);
  const auto play_here = [&](RankShare share, Slots<Distribution>& slots) {
    const auto deliver = [&](std::size_t index, Distribution part) {
      credit(index, part.trials);
      slots.add(index, std::move(part));
    };
    const std::vector<std::size_t> rest =
        has_device ? play_on_device(jobs, batches, share, deliver) : std::vector<std::size_t>();
    LatestSampler samplers;
    parallel_for(has_device ? rest.size() : share.count, machine_.threads, [&](std::size_t nth) {
      const auto [index, batch] = batches[has_device ? rest[nth] : share[nth]];
      const Job& job = *jobs[index].spec;
      // A job of one batch shares nothing, and another thread would be slow to free its sampler.
      const std::shared_ptr<const Sampler> player =
          batch.count == trials.count
              ? std::make_shared<const Sampler>(job.engagement, job.stream, kernel_)
              : samplers.of(job, kernel_);
      if (player->lacks_flowchart()) has_lacked_flowchart_ = true;
      deliver(index, player->tally(batch));
    });
  };
  auto parts = gather<Distribution>(machine_, jobs.size(), batches.size(), play_here,
                                    [&](std::size_t number) {
                                      const auto [index, batch] = batches[number];
                                      credit(index, batch.count);
                                    });
  for (std::size_t i = 0; i < jobs.size(); ++i) {
    add_trials(*jobs[i].result, std::move(*parts[i]));
    jobs[i].share -= share_of(jobs[i], trials.count);
  }
}

std::vector<std::size_t> Runner::play_on_device(std::span<const JobInProgress> jobs,
                                                const Batches& batches, RankShare share,
                                                const gpu::LaunchQueue::Deliver& deliver) {
  std::vector<std::size_t> rest;
  gpu::LaunchQueue queue(deliver);
  std::size_t nth = 0;
  try {
    for (; nth < share.count && gpu_failure_.empty(); ++nth) {
      const auto [index, batch] = batches[share[nth]];
      const Job& job = *jobs[index].spec;
      if (!queue.add(share[nth], index, job.engagement, job.stream, batch))
        rest.push_back(share[nth]);
    }
    queue.send();
  } catch (const gpu::DeviceError& error) {
    if (asked_ == Backend::cuda) throw;
    gpu_failure_ = error.what();
    machine_.backend = resolve(asked_);
  }
  rest.insert(rest.end(), queue.unplayed().begin(), queue.unplayed().end());
  for (; nth < share.count; ++nth) rest.push_back(share[nth]);
  return rest;
}

bool Runner::takes_device(std::span<const JobInProgress> jobs, std::int64_t trials) {
  // A device takes up to a second to start, and a thread plays about 100 million duels in that
  // time.
  constexpr double repays_start = 2e8;
  // One thread prepares the device's jobs, each in the time that 1,000 duels take. And a block of
  // the device's threads needs some thousands to be kept busy.
  const std::int64_t repays_job = std::int64_t{1'024} * std::max(8, machine_.threads);
  const auto duels = std::ranges::count_if(
      jobs, [](const JobInProgress& job) { return gpu::LaunchQueue::takes(job.spec->engagement); });
  if (duels == 0 || (asked_ != Backend::cuda && asked_ != Backend::automatic)) return false;
  if (asked_ == Backend::automatic) {
    // The command so far counts too, as a long one comes in many calls.
    const double work = static_cast<double>(duels) * static_cast<double>(trials) +
                        static_cast<double>(engagements());
    if (trials < repays_job || work < repays_start * machine_.threads || !gpu::has_card())
      return false;
    if (gpu_failure_.empty()) gpu_failure_ = gpu::why_no_device();
    if (!gpu_failure_.empty()) return false;
  }
  machine_.backend = Backend::cuda;
  return true;
}

void Runner::for_batches(TrialRange trials, std::int64_t batch_size,
                         const std::function<void(TrialRange)>& work) {
  parallel_for(batches_in(trials, batch_size), machine_.threads, [&](std::size_t number) {
    const TrialRange batch = batch_of(trials, batch_size, number);
    work(batch);
    count_played(static_cast<double>(batch.count) / static_cast<double>(trials.count), batch.count);
  });
}

}  // namespace sandtable::detail

#include "engine/schedule/runner.hpp"

#include <algorithm>

#include "engine/gpu/device.hpp"
#include "engine/gpu/launch_queue.hpp"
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

}  // namespace

/// The batches of some tasks, numbered through one task after another.
class Runner::Batches {
 public:
  Batches(std::span<const Task> tasks, TrialRange trials) : tasks_(tasks), trials_(trials) {
    for (const Task& task : tasks)
      starts_.push_back(starts_.back() + batches_in(trials, batch_size_for(task.job->engagement)));
  }

  [[nodiscard]] std::size_t size() const { return starts_.back(); }

  /// The index of its task, and its trials.
  std::pair<std::size_t, TrialRange> operator[](std::size_t number) const {
    const auto index =
        static_cast<std::size_t>(std::ranges::upper_bound(starts_, number) - starts_.begin()) - 1;
    return {index, batch_of(trials_, batch_size_for(tasks_[index].job->engagement),
                            number - starts_[index])};
  }

 private:
  std::span<const Task> tasks_;
  TrialRange trials_;
  std::vector<std::size_t> starts_{0};
};

Runner::Runner(Machine machine)
    : machine_(std::move(machine)), asked_(machine_.backend), kernel_(kernel_for(asked_)) {
  machine_.backend = resolve(asked_);
  machine_.threads = thread_count(machine_.threads);
}

std::vector<Distribution> Runner::fight(std::span<const Job> jobs, const Orders& orders) {
  std::vector<Distribution> results(jobs.size());
  std::vector<Task> to_solve;
  std::vector<Task> to_sample;
  for (std::size_t i = 0; i < jobs.size(); ++i) {
    if (orders.method == Method::exact) require_solvable(jobs[i].engagement, "a match-up");
    const bool solves = orders.method != Method::sample && is_solvable(jobs[i].engagement);
    (solves ? to_solve : to_sample)
        .push_back({&jobs[i], &results[i], 1.0 / static_cast<double>(jobs.size()),
                    static_cast<double>(orders.trials)});
  }
  solve_all(to_solve);
  sample_all(std::move(to_sample), orders);
  return results;
}

void Runner::solve_all(std::span<const Task> tasks) {
  if (solved_bins_ > most_solved_bins) {
    solved_.clear();
    solved_bins_ = 0;
  }
  std::vector<Task> unsolved;
  std::vector<const Distribution*> solutions;
  for (const Task& task : tasks) {
    const auto [place, is_new] = solved_.try_emplace(task.job->engagement);
    if (is_new) unsolved.push_back({task.job, &place->second, task.share, 0});
    solutions.push_back(&place->second);
  }
  const auto credit = [&](std::size_t i) { report(unsolved[i].share, 0); };
  const auto solve_here = [&](Stint stint, Slots<Distribution>& slots) {
    parallel_for(stint.count, machine_.threads, [&](std::size_t nth) {
      slots.add(stint[nth], solve(unsolved[stint[nth]].job->engagement));
      credit(stint[nth]);
    });
  };
  auto solved =
      gather<Distribution>(machine_, unsolved.size(), unsolved.size(), solve_here, credit);
  for (std::size_t i = 0; i < unsolved.size(); ++i) {
    solved_bins_ += bins_in(*solved[i]);
    *unsolved[i].result = std::move(*solved[i]);
  }
  for (std::size_t i = 0; i < tasks.size(); ++i) *tasks[i].result = *solutions[i];
  if (!tasks.empty())
    report(tasks.front().share * static_cast<double>(tasks.size() - unsolved.size()), 0);
}

void Runner::sample_all(std::vector<Task> tasks, const Orders& orders) {
  for (std::int64_t done = 0; !tasks.empty() && done < orders.trials;) {
    const std::int64_t stop =
        orders.trials_needed ? std::min(next_stop(done), orders.trials) : orders.trials;
    play(tasks, {done, stop - done});
    done = stop;
    if (!orders.trials_needed) break;
    for (Task& task : tasks) {
      task.trials_expected =
          std::min(orders.trials_needed(*task.result), static_cast<double>(orders.trials));
    }
    std::erase_if(tasks, [&](const Task& task) {
      const bool stops = task.trials_expected <= static_cast<double>(done);
      if (stops) report(task.share, 0);
      return stops;
    });
  }
}

void Runner::play(std::span<Task> tasks, TrialRange trials) {
  const auto share_of = [&](const Task& task, std::int64_t count) {
    const double to_go = task.trials_expected - static_cast<double>(trials.first);
    return task.share * static_cast<double>(count) /
           std::max(to_go, static_cast<double>(trials.count));
  };
  const Batches batches(tasks, trials);
  const auto credit = [&](std::size_t index, std::int64_t count) {
    report(share_of(tasks[index], count), count);
  };
  const bool has_device = takes_device(tasks, trials.count);
  const auto play_here = [&](Stint stint, Slots<Distribution>& slots) {
    const auto is_for_device = [&](std::size_t index) {
      return has_device && gpu::Consignment::takes(tasks[index].job->engagement);
    };
    gpu::Consignment consignment([&](std::size_t index, Distribution part) {
      credit(index, part.trials);
      slots.add(index, std::move(part));
    });
    std::size_t sent = 0;
    for (std::size_t nth = 0; has_device && nth < stint.count; ++nth) {
      const auto [index, batch] = batches[stint[nth]];
      if (!is_for_device(index)) continue;
      consignment.add(index, tasks[index].job->engagement, tasks[index].job->stream, batch);
      ++sent;
    }
    consignment.send();
    if (sent == stint.count) return;
    parallel_for(stint.count, machine_.threads, [&](std::size_t nth) {
      const auto [index, batch] = batches[stint[nth]];
      if (is_for_device(index)) return;
      slots.add(index, sampler(*tasks[index].job).tally(batch));
      credit(index, batch.count);
    });
  };
  auto parts = gather<Distribution>(machine_, tasks.size(), batches.size(), play_here,
                                    [&](std::size_t number) {
                                      const auto [index, batch] = batches[number];
                                      credit(index, batch.count);
                                    });
  for (std::size_t i = 0; i < tasks.size(); ++i) {
    add_trials(*tasks[i].result, std::move(*parts[i]));
    tasks[i].share -= share_of(tasks[i], trials.count);
  }
}

bool Runner::takes_device(std::span<const Task> tasks, std::int64_t trials) {
  // A device takes up to a second to start, and a thread plays about 100 million duels in that
  // time.
  constexpr double repays_start = 2e8;
  constexpr std::int64_t fills_a_block = 8'192;
  const auto duels = std::ranges::count_if(
      tasks, [](const Task& task) { return gpu::Consignment::takes(task.job->engagement); });
  if (duels == 0 || (asked_ != Backend::cuda && asked_ != Backend::automatic)) return false;
  if (asked_ == Backend::automatic) {
    // The errand so far counts too, as a long one comes in many calls.
    const double work = static_cast<double>(duels) * static_cast<double>(trials) +
                        static_cast<double>(progress_.engagements);
    if (trials < fills_a_block || work < repays_start * machine_.threads ||
        !gpu::why_no_device().empty())
      return false;
  }
  machine_.backend = Backend::cuda;
  return true;
}

void Runner::for_batches(TrialRange trials, std::int64_t batch_size,
                         const std::function<void(TrialRange)>& work) {
  parallel_for(batches_in(trials, batch_size), machine_.threads, [&](std::size_t number) {
    const TrialRange batch = batch_of(trials, batch_size, number);
    work(batch);
    report(static_cast<double>(batch.count) / static_cast<double>(trials.count), batch.count);
  });
}

void Runner::report(double share_of_stage, std::int64_t engagements) {
  const std::scoped_lock lock(mutex_);
  progress_.share_done = std::min(1.0, progress_.share_done + share_of_stage * stage_share_);
  progress_.engagements += engagements;
  if (machine_.on_progress) machine_.on_progress(progress_);
}

}  // namespace sandtable::detail

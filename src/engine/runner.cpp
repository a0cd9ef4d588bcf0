#include "engine/runner.hpp"

#include <algorithm>

#include "engine/backends.hpp"
#include "engine/parallel.hpp"
#include "engine/solver/solver.hpp"
#include "engine/tally.hpp"

namespace sandtable::detail {
namespace {

/// Solutions are kept for identical match-ups to share, up to about 100 MB.
constexpr std::size_t most_solved_bins = 4'000'000;

std::size_t batches_in(TrialRange trials, std::int64_t batch_size) {
  return static_cast<std::size_t>((trials.count + batch_size - 1) / batch_size);
}

TrialRange batch_of(TrialRange trials, std::int64_t batch_size, std::size_t number) {
  const std::int64_t before = static_cast<std::int64_t>(number) * batch_size;
  return {trials.first + before, std::min(batch_size, trials.count - before)};
}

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

Runner::Runner(Machine machine)
    : machine_(std::move(machine)), kernel_(kernel_for(machine_.backend)) {
  machine_.backend = resolve(machine_.backend);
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
  parallel_for(unsolved.size(), machine_.threads, [&](std::size_t i) {
    *unsolved[i].result = solve(unsolved[i].job->engagement);
    report(unsolved[i].share, 0);
  });
  for (const Task& task : unsolved) solved_bins_ += bins_in(*task.result);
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
  std::vector<std::mutex> guards(tasks.size());
  std::vector<std::size_t> starts{0};
  for (const Task& task : tasks)
    starts.push_back(starts.back() + batches_in(trials, batch_size_for(task.job->engagement)));
  parallel_for(starts.back(), machine_.threads, [&](std::size_t number) {
    const auto index =
        static_cast<std::size_t>(std::ranges::upper_bound(starts, number) - starts.begin()) - 1;
    const Task& task = tasks[index];
    const TrialRange batch =
        batch_of(trials, batch_size_for(task.job->engagement), number - starts[index]);
    Distribution part = sampler(*task.job).tally(batch);
    report(share_of(task, batch.count), batch.count);
    const std::scoped_lock lock(guards[index]);
    add_trials(*task.result, std::move(part));
  });
  for (Task& task : tasks) task.share -= share_of(task, trials.count);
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

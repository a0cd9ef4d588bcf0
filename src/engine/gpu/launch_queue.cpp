#include "engine/gpu/launch_queue.hpp"

#include "base/assert.hpp"
#include "base/overloaded.hpp"
#include "engine/gpu/device.hpp"
#include "engine/tally/tally.hpp"

namespace sandtable::detail::gpu {
namespace {

// Enough blocks to fill the largest card ten times over, in a launch that takes under a second.
constexpr std::size_t most_batches = 16'384;
constexpr unsigned most_counters = 1 << 24;
constexpr std::size_t most_steps = 1 << 22;

Distribution read_counters(const DeviceJob& job, const Stakes& stakes, const Count* counters) {
  Tally<std::int64_t> tally(stakes);
  const auto count = [&](std::size_t index) { return static_cast<std::int64_t>(counters[index]); };
  for (int rounds = 0; rounds <= stakes.max_rounds; ++rounds) {
    for (const Outcome outcome : every<Outcome>())
      tally.add_length(outcome, rounds, count(length_index(rounds, static_cast<int>(outcome))));
  }
  for (const Side side : every<Side>()) {
    for (int lost = 0; lost <= stakes.full[side]; ++lost)
      tally.add_loss(side, lost, count(job.losses_from[side] + static_cast<unsigned>(lost)));
  }
  return tally.distribution();
}

}  // namespace

bool LaunchQueue::takes(const Engagement& engagement) {
  return std::visit(
      Overloaded{[](const d20::Duel&) { return true; }, [](const us3d6::Duel&) { return true; },
                 [](const personal::Duel&) { return false; },
                 [](const SharedBattle&) { return false; }},
      engagement);
}

void LaunchQueue::add(std::size_t slot, const Engagement& engagement, Stream stream,
                      TrialRange trials) {
  SANDTABLE_ASSERT(trials.first % block_size == 0);
  if (batches_.size() >= most_batches || counters_ >= most_counters || steps_.size() >= most_steps)
    send();
  if (receipts_.empty() || receipts_.back().slot != slot) add_job(slot, engagement, stream);
  batches_.push_back({static_cast<std::uint64_t>(trials.first), static_cast<unsigned>(trials.count),
                      static_cast<unsigned>(jobs_.size() - 1)});
}

void LaunchQueue::add_job(std::size_t slot, const Engagement& engagement, Stream stream) {
  const Stakes stakes = stakes_of(engagement);
  DeviceJob job{.stream = stream, .first_counter = counters_};
  job.counters = static_cast<unsigned>(length_index(stakes.max_rounds + 1, 0));
  for (const Side side : every<Side>()) {
    job.losses_from[side] = job.counters;
    job.counters += static_cast<unsigned>(stakes.full[side]) + 1;
  }
  const auto add_plans = [&](const d20::Duel& duel) {
    const d20::Plans plans(duel);
    job.is_d20 = true;
    job.first = plans.first;
    for (const Side leader : every<Side>()) {
      const d20::Plan& plan = plans.by_leader[leader];
      job.start[leader] = static_cast<const d20::PlanStart&>(plan);
      job.first_step[leader] = static_cast<unsigned>(steps_.size());
      steps_.insert(steps_.end(), plan.steps.begin(), plan.steps.end());
    }
  };
  std::visit(Overloaded{add_plans, [&](const us3d6::Duel& duel) { job.us3d6 = plan_duel(duel); },
                        [](const personal::Duel&) { SANDTABLE_UNREACHABLE(); },
                        [](const SharedBattle&) { SANDTABLE_UNREACHABLE(); }},
             engagement);
  counters_ += job.counters;
  jobs_.push_back(job);
  receipts_.push_back({slot, stakes});
}

void LaunchQueue::send() {
  if (batches_.empty()) return;
  std::vector<Count> counters(counters_);
  launch(batches_, jobs_, steps_, counters);
  for (std::size_t i = 0; i < jobs_.size(); ++i) {
    deliver_(receipts_[i].slot,
             read_counters(jobs_[i], receipts_[i].stakes, &counters[jobs_[i].first_counter]));
  }
  *this = LaunchQueue(std::move(deliver_));
}

}  // namespace sandtable::detail::gpu

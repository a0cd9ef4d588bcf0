#include "engine/gpu/launch_queue.hpp"

#include <algorithm>

#include "base/assert.hpp"
#include "base/overloaded.hpp"
#include "engine/gpu/device.hpp"
#include "engine/tally/tally.hpp"

namespace sandtable::detail::gpu {
namespace {

// Enough blocks to fill the largest card ten times over, in a launch that takes under a second.
constexpr std::size_t most_batches = 16'384;
constexpr unsigned most_counters = 1 << 24;
constexpr std::size_t most_list_items = 1 << 21;

Distribution read_counters(const DeviceJob& job, const Stakes& stakes, const Count* counters) {
  Tally<std::int64_t> tally(stakes);
  for (const Outcome outcome : every<Outcome>()) {
    const auto count = [&](unsigned from, int value) {
      return static_cast<std::int64_t>(
          counters[from + counter_for(value, static_cast<int>(outcome))]);
    };
    for (int rounds = 0; rounds <= stakes.max_rounds; ++rounds)
      tally.add_length(outcome, rounds, count(0, rounds));
    for (const Side side : every<Side>()) {
      for (int left = 0; left <= stakes.full[side]; ++left)
        tally.add_left(outcome, side, left, count(job.left_from[side], left));
    }
  }
  return tally.distribution();
}

bool is_plain(const d20::Flowcharts& charts, const SharedFields& shared) {
  return shared.has_only_common_parts() && !shared.forks_on_wound &&
         std::ranges::all_of(charts.by_leader.values, [](const d20::Flowchart& chart) {
           return !chart.has_ticks_or_dice() && chart.versions.empty();
         });
}

/// Returns where they begin.
template <class Item>
unsigned append_to(std::vector<Item>& list, const std::vector<Item>& items) {
  list.insert(list.end(), items.begin(), items.end());
  return static_cast<unsigned>(list.size() - items.size());
}

}  // namespace

bool LaunchQueue::takes(const Engagement& engagement) {
  return std::visit(
      Overloaded{[](const d20::Duel&) { return true; }, [](const us3d6::Duel&) { return true; },
                 [](const personal::Duel&) { return false; },
                 [](const SharedBattle&) { return false; }},
      engagement);
}

bool LaunchQueue::add(std::size_t number, std::size_t slot, const Engagement& engagement,
                      Stream stream, TrialRange trials) {
  if (!takes(engagement) || slot == refused_slot_) return false;
  SANDTABLE_ASSERT(trials.first % block_size == 0 && trials.count <= duel_batch_size);
  if (batches_.size() >= most_batches || counters_ >= most_counters ||
      lists_.steps.size() + lists_.ticks.size() + lists_.edges.size() + lists_.damages.size() +
              lists_.wounds.size() >=
          most_list_items)
    send();
  if ((receipts_.empty() || receipts_.back().slot != slot) && !add_job(slot, engagement, stream)) {
    refused_slot_ = slot;
    return false;
  }
  numbers_.push_back(number);
  batches_.push_back({static_cast<std::uint64_t>(trials.first), static_cast<unsigned>(trials.count),
                      static_cast<unsigned>(jobs_.size() - 1)});
  return true;
}

bool LaunchQueue::add_charts(const d20::Duel& duel, DeviceJob& job) {
  const std::optional<d20::Flowcharts> charts = flowchart_of(duel);
  if (!charts) return false;
  job.is_d20 = true;
  job.first = charts->first;
  job.shared = SharedFields::of(duel);
  for (const Side leader : every<Side>()) {
    const d20::Flowchart& chart = charts->by_leader[leader];
    job.shared.add_flags_of(chart);
    job.start[leader] = static_cast<const d20::FlowchartStart&>(chart);
    job.first_step[leader] = static_cast<unsigned>(lists_.steps.size());
    for (const d20::Step& step : chart.steps) lists_.steps.push_back(StepRow::of(step));
    job.first_tick[leader] = append_to(lists_.ticks, chart.ticks);
    job.first_die[leader] = append_to(lists_.dice, chart.dice);
    job.first_damage[leader] = append_to(lists_.damages, chart.damages);
    job.first_wound[leader] = append_to(lists_.wounds, chart.wounds);
  }
  job.is_plain = is_plain(*charts, job.shared);
  return true;
}

bool LaunchQueue::add_job(std::size_t slot, const Engagement& engagement, Stream stream) {
  const Stakes stakes = stakes_of(engagement);
  DeviceJob job{.stream = stream, .first_counter = counters_};
  job.counters = static_cast<unsigned>(counter_for(stakes.max_rounds + 1, 0));
  for (const Side side : every<Side>()) {
    job.left_from[side] = job.counters;
    job.counters += static_cast<unsigned>(counter_for(stakes.full[side] + 1, 0));
  }

  const auto add_chart = [&](const us3d6::Duel& duel) {
    const us3d6::Flowchart chart = flowchart_of(duel);
    job.us3d6 = static_cast<const us3d6::FlowchartStart&>(chart);
    job.first_edge = append_to(lists_.edges, chart.edges);
    return true;
  };
  if (!std::visit(Overloaded{[&](const d20::Duel& duel) { return add_charts(duel, job); },
                             add_chart, [](const personal::Duel&) { return false; },
                             [](const SharedBattle&) { return false; }},
                  engagement))
    return false;

  counters_ += job.counters;
  jobs_.push_back(job);
  receipts_.push_back({slot, stakes});
  return true;
}

void LaunchQueue::send() {
  if (batches_.empty()) return;
  std::vector<Count> counters(counters_);
  launch(batches_, jobs_, lists_, counters);
  for (std::size_t i = 0; i < jobs_.size(); ++i) {
    deliver_(receipts_[i].slot,
             read_counters(jobs_[i], receipts_[i].stakes, &counters[jobs_[i].first_counter]));
  }
  *this = LaunchQueue(std::move(deliver_));
}

}  // namespace sandtable::detail::gpu

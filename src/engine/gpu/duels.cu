#include "engine/gpu/launch_data.hpp"
#include "engine/kernel/one_duel.hpp"
#include "engine/tally/layout.hpp"

namespace sandtable::detail::gpu {
namespace {

constexpr unsigned whole_warp = ~0U;
constexpr unsigned coins_a_word = 32;

/// What the threads of a block share.
struct BlockMemory {
  std::array<unsigned, shared_counters> counters;
  std::array<std::uint32_t, duel_batch_size / coins_a_word> coins;
  unsigned trials_begun;

  __device__ void toss_coins(Stream stream, DeviceBatch batch) {
    for (unsigned i = threadIdx.x; i * coins_per_block < batch.trials; i += blockDim.x) {
      const auto block = seed_by_philox(stream, coin_block_of(batch.first_trial) + i);
      memcpy(&coins[i * coins_per_block / coins_a_word], &block, sizeof block);
    }
  }

  [[nodiscard]] __device__ bool coin(unsigned trial) const {
    return ((coins[trial / coins_a_word] >> trial % coins_a_word) & 1U) != 0;
  }
};

struct StepReader {
  const StepRow* rows;
  SharedFields shared;

  __device__ d20::StepOf<int> operator[](int number) const {
    const StepRow row = rows[number];
    d20::StepOf<int> step;
    std::size_t next = 0;
    for_each_field(
        step, [&]<class Field>(Field& field) { field = static_cast<Field>(row.fields[next++]); });
    shared.fill_in(step);
    return step;
  }
};

/// The d20 duel that a thread is playing. With `IsPlain`, the compiler leaves out all that a plain
/// job never does.
template <bool IsPlain>
struct D20Trial {
  d20::FlowchartStart chart;
  StepReader steps{};
  const d20::Tick* ticks = nullptr;
  d20::ExtraDice extra_dice;
  TrialDice<ScalarLanes> dice{};
  d20::DuelState<int> now{{}, 0, -1};

  __device__ void begin(const DeviceJob& job, FlowchartLists<OnDevice> lists, Side leader) {
    chart = job.start[leader];
    steps.rows = lists.steps + job.first_step[leader];
    ticks = lists.ticks + job.first_tick[leader];
    extra_dice = {lists.dice + job.first_die[leader], lists.damages + job.first_damage[leader],
                  lists.wounds + job.first_wound[leader]};
    now = chart.state<int>();
  }

  [[nodiscard]] __device__ bool goes_on() const { return now.goes_on(chart.max_rounds); }

  __device__ void take_next() {
    if constexpr (IsPlain) {
      now = take_step(steps[now.step], d20_faces<int>(dice.draw(d20_outcomes)), now);
    } else {
      now = take_due(chart, steps, ticks, extra_dice, dice, now);
    }
  }
};

/// A warp's 32 threads take their steps together, and duels differ in length. So once enough
/// threads are idle, those begin new trials.
template <bool IsPlain>
__device__ void play_d20(const DeviceJob& job, FlowchartLists<OnDevice> lists, DeviceBatch batch,
                         BlockMemory& block, auto count) {
  constexpr int enough_busy = 16;
  const Stream stream = job.stream;
  const First first = job.first;
  SharedFields shared = job.shared;
  if (IsPlain) shared = shared.with_flags(shared.rare_parts.second_die, shared.forks_on_hit, false);
  D20Trial<IsPlain> trial{.steps = {.shared = shared}};
  bool has_trial = true;
  while (__any_sync(whole_warp, has_trial)) {
    if (has_trial && !trial.goes_on()) {
      const unsigned number = atomicAdd(&block.trials_begun, 1U);
      has_trial = number < batch.trials;
      if (has_trial) {
        trial.dice = TrialDice<ScalarLanes>(stream, batch.first_trial + number);
        trial.begin(job, lists, d20::leader_of(first, block.coin(number)));
      }
    }
    do {
      if (trial.goes_on()) trial.take_next();
    } while (__popc(__ballot_sync(whole_warp, trial.goes_on())) >= enough_busy);
    if (has_trial && !trial.goes_on()) count(ending_at(trial.chart, trial.now));
  }
}

template <class Counter>
__device__ void play_batch(const DeviceJob& job, FlowchartLists<OnDevice> lists, DeviceBatch batch,
                           BlockMemory& block, Counter* counters) {
  const auto count = [counters, left_from = job.left_from](const Ending& ending) {
    const auto add = [&](unsigned from, int value) {
      atomicAdd(counters + from + counter_for(value, static_cast<int>(ending.outcome)), Counter{1});
    };
    add(0, ending.rounds);
    add(left_from[Side::a], ending.left[Side::a]);
    add(left_from[Side::b], ending.left[Side::b]);
  };
  if (job.is_d20) {
    return job.is_plain ? play_d20<true>(job, lists, batch, block, count)
                        : play_d20<false>(job, lists, batch, block, count);
  }
  const Stream stream = job.stream;
  for (unsigned i = threadIdx.x; i < batch.trials; i += blockDim.x)
    count(play_one(job.us3d6, lists.edges + job.first_edge, {stream, batch.first_trial + i}));
}

}  // namespace

/// Each block plays one batch. Room for three at once leaves each thread 80 registers.
extern "C" __global__ void __launch_bounds__(threads_a_block, 3)
    play_duels(const DeviceBatch* batches, const DeviceJob* jobs, FlowchartLists<OnDevice> lists,
               Count* all_counters) {
  __shared__ BlockMemory block;
  const DeviceBatch batch = batches[blockIdx.x];
  const DeviceJob& job = jobs[batch.job];
  Count* const counters = all_counters + job.first_counter;
  const unsigned own_counters = job.counters <= shared_counters ? job.counters : 0;

  if (threadIdx.x == 0) block.trials_begun = 0;
  if (job.is_d20) block.toss_coins(job.stream, batch);
  for (unsigned i = threadIdx.x; i < own_counters; i += blockDim.x) block.counters[i] = 0;
  __syncthreads();
  if (own_counters == 0) return play_batch(job, lists, batch, block, counters);

  play_batch(job, lists, batch, block, block.counters.data());
  __syncthreads();
  for (unsigned i = threadIdx.x; i < own_counters; i += blockDim.x) {
    if (block.counters[i] > 0) atomicAdd(counters + i, Count{block.counters[i]});
  }
}

}  // namespace sandtable::detail::gpu

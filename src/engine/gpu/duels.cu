#include "engine/gpu/launch_data.hpp"
#include "engine/kernel/one_duel.hpp"
#include "engine/tally/layout.hpp"

namespace sandtable::detail::gpu {
namespace {

/// A thread takes this many trials in a row, as their coins are one word.
constexpr unsigned trials_in_a_row = 32;

__device__ std::uint32_t coins_from(Stream stream, std::uint64_t trial) {
  const auto block = seed_by_philox(stream, coin_block_of(trial));
  const std::uint64_t word = trial % coins_per_block / trials_in_a_row;
  if (word < 2) return word == 0 ? block.s0 : block.s1;
  return word == 2 ? block.s2 : block.s3;
}

struct StepReader {
  const PackedStep* steps;

  __device__ d20::Step operator[](int number) const {
    const PackedStep packed = steps[number];
    d20::Step step;
    memcpy(static_cast<void*>(&step), &packed, sizeof step);
    return step;
  }
};

__device__ Ending play_d20(const DeviceJob& job, FlowchartLists<OnDevice> lists, Side leader,
                           TrialDice<ScalarLanes> dice) {
  const d20::FlowchartStart start = job.start[leader];  // A copy, which stays in registers.
  const d20::ExtraDice extra_dice{lists.dice + job.first_die[leader],
                                  lists.damages + job.first_damage[leader],
                                  lists.wounds + job.first_wound[leader]};
  return play_one(start, StepReader{lists.steps + job.first_step[leader]},
                  lists.ticks + job.first_tick[leader], extra_dice, dice);
}

template <class Counter>
__device__ void play_batch(const DeviceJob& job, FlowchartLists<OnDevice> lists, DeviceBatch batch,
                           Counter* counters) {
  for (unsigned begin = threadIdx.x * trials_in_a_row; begin < batch.trials;
       begin += blockDim.x * trials_in_a_row) {
    std::uint32_t coins = job.is_d20 ? coins_from(job.stream, batch.first_trial + begin) : 0;
    for (unsigned i = begin; i < lower(begin + trials_in_a_row, batch.trials); ++i, coins >>= 1) {
      const TrialDice<ScalarLanes> dice(job.stream, batch.first_trial + i);
      const Side leader = d20::leader_of(job.first, (coins & 1U) != 0);
      const Ending ending = job.is_d20 ? play_d20(job, lists, leader, dice)
                                       : play_one(job.us3d6, lists.edges + job.first_edge, dice);
      const auto outcome = static_cast<int>(ending.outcome);
      const auto count = [&](unsigned from, int value) {
        atomicAdd(counters + from + counter_for(value, outcome), Counter{1});
      };
      count(0, ending.rounds);
      count(job.left_from[Side::a], ending.left[Side::a]);
      count(job.left_from[Side::b], ending.left[Side::b]);
    }
  }
}

}  // namespace

/// Each block plays one batch.
extern "C" __global__ void play_duels(const DeviceBatch* batches, const DeviceJob* jobs,
                                      FlowchartLists<OnDevice> lists, Count* all_counters) {
  __shared__ std::array<unsigned, shared_counters> own;
  const DeviceBatch batch = batches[blockIdx.x];
  const DeviceJob& job = jobs[batch.job];
  Count* const counters = all_counters + job.first_counter;
  if (job.counters > shared_counters) return play_batch(job, lists, batch, counters);

  for (unsigned i = threadIdx.x; i < job.counters; i += blockDim.x) own[i] = 0;
  __syncthreads();
  play_batch(job, lists, batch, own.data());
  __syncthreads();
  for (unsigned i = threadIdx.x; i < job.counters; i += blockDim.x) {
    if (own[i] > 0) atomicAdd(counters + i, Count{own[i]});
  }
}

}  // namespace sandtable::detail::gpu

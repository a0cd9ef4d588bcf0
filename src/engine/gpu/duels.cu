#include "engine/gpu/launch_data.hpp"
#include "engine/kernel/one_duel.hpp"
#include "engine/tally/layout.hpp"

namespace sandtable::detail::gpu {
namespace {

/// A thread takes this many trials in a row, as their coins are one word.
constexpr unsigned stint = 32;

__device__ std::uint32_t coins_from(Stream stream, std::uint64_t trial) {
  const auto block = seed_by_philox<ScalarLanes>(stream, coin_block_of(trial), 0);
  const std::uint64_t word = trial % coins_per_block / stint;
  if (word < 2) return word == 0 ? block.s0 : block.s1;
  return word == 2 ? block.s2 : block.s3;
}

template <class Counter>
__device__ void play_slice(const Order& order, const d20::Step* steps, Slice slice,
                           Counter* counters) {
  for (unsigned begin = threadIdx.x * stint; begin < slice.trials; begin += blockDim.x * stint) {
    std::uint32_t coins = order.is_d20 ? coins_from(order.stream, slice.first_trial + begin) : 0;
    for (unsigned i = begin; i < lower(begin + stint, slice.trials); ++i, coins >>= 1) {
      const TrialDice<ScalarLanes> dice(order.stream, slice.first_trial + i);
      const Side leader = d20::leader_of(order.first, (coins & 1U) != 0);
      const Ending ending =
          order.is_d20 ? play_one(order.outset[leader], steps + order.first_step[leader], dice)
                       : play_one(order.us3d6, dice);
      atomicAdd(counters + length_index(ending.rounds, static_cast<int>(ending.outcome)),
                Counter{1});
      atomicAdd(counters + order.losses_from[Side::a] + ending.lost[Side::a], Counter{1});
      atomicAdd(counters + order.losses_from[Side::b] + ending.lost[Side::b], Counter{1});
    }
  }
}

}  // namespace

/// Each block plays one slice.
extern "C" __global__ void play_duels(const Slice* slices, const Order* orders,
                                      const d20::Step* steps, Count* all_counters) {
  __shared__ std::array<unsigned, shared_counters> own;
  const Slice slice = slices[blockIdx.x];
  const Order& order = orders[slice.order];
  Count* const counters = all_counters + order.first_counter;
  if (order.counters > shared_counters) return play_slice(order, steps, slice, counters);

  for (unsigned i = threadIdx.x; i < order.counters; i += blockDim.x) own[i] = 0;
  __syncthreads();
  play_slice(order, steps, slice, own.data());
  __syncthreads();
  for (unsigned i = threadIdx.x; i < order.counters; i += blockDim.x) {
    if (own[i] > 0) atomicAdd(counters + i, Count{own[i]});
  }
}

}  // namespace sandtable::detail::gpu

#pragma once

#include "dice/stream.hpp"
#include "rules/d20/plan.hpp"
#include "rules/us3d6/duel.hpp"

// What the host sends to the device. It holds no pointer, so it can be copied as bytes.

namespace sandtable::detail::gpu {

using Count = unsigned long long;  // As atomicAdd spells it.

/// A block tallies in its own memory if a match-up has no more counters than this.
inline constexpr unsigned shared_counters = 4096;

/// One match-up.
struct DeviceJob {
  Stream stream;
  bool is_d20 = false;
  First first = First::random;
  BySide<d20::PlanStart> start{};  ///< By leader, as is the next.
  BySide<unsigned> first_step{};   ///< Among all the launch's steps.
  us3d6::Plan us3d6;
  /// Its counters are those of a Tally, in one row: lengths, then a's losses, then b's.
  unsigned first_counter = 0;
  BySide<unsigned> losses_from{};
  unsigned counters = 0;
};

/// The trials that one block of threads plays.
struct DeviceBatch {
  std::uint64_t first_trial = 0;  ///< A multiple of 32.
  unsigned trials = 0;
  unsigned job = 0;
};

}  // namespace sandtable::detail::gpu

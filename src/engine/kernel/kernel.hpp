#pragma once

#include <array>
#include <cstdint>

#include "dice/stream.hpp"
#include "engine/kernel/flowchart_tables.hpp"
#include "rules/d20/flowchart.hpp"
#include "rules/us3d6/duel.hpp"

namespace sandtable::detail {

/// Trials are played in blocks that start at a multiple of this. A block's state fits the L1 cache.
inline constexpr int block_size = 1024;
/// The most trials of a duel that a thread takes at a time, or a GPU's block of threads.
inline constexpr int duel_batch_size = 64 * block_size;

/// Some of the trials of one block.
struct TrialGroup {
  Stream stream;
  std::uint64_t first_trial = 0;
  int size = 0;
  /// Each trial's distance from `first_trial`. Lanes past `size` read on, and play nothing.
  std::array<std::uint16_t, block_size + 64> offsets{};
};

/// How each trial of a group ended, in the group's order.
struct Endings {
  using Column = std::array<std::int16_t, block_size>;

  alignas(64) BySide<Column> left;
  alignas(64) Column rounds;
  alignas(64) Column outcome;
};

using EndingKeys = std::array<std::uint16_t, block_size>;

/// They play a group, and allocate nothing.
struct Loops {
  void (*play_d20)(const d20::Flowchart&, const FlowchartTables&, const TrialGroup&, Endings&);
  void (*play_3d6)(const us3d6::Flowchart&, const TrialGroup&, Endings&);
};

/// What is compiled for one instruction set.
struct Kernel {
  Loops for_any;
  Loops for_8_bits;  ///< The same, if it has no such lanes.
  /// Numbers each whole ending: by length and outcome, then by what a has left, then b. `amounts`
  /// is how many each side can have left. Returns the most rounds.
  std::int16_t (*key_endings)(const Endings&, std::size_t size, BySide<std::uint16_t> amounts,
                              EndingKeys&);
};

// kernel.cpp, compiled once for each. The last two are linked on x86-64 only.
extern const Kernel scalar_kernel;
extern const Kernel portable_kernel;
extern const Kernel avx2_kernel;
extern const Kernel avx512_kernel;

}  // namespace sandtable::detail

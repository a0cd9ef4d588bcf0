#pragma once

#include <array>
#include <vector>

#include "dice/stream.hpp"
#include "engine/kernel/kernel.hpp"
#include "rules/d20/flowchart.hpp"
#include "rules/us3d6/duel.hpp"

// What the host sends to the device. Jobs and batches hold no pointer, so they can be copied as
// bytes.

namespace sandtable::detail::gpu {

using Count = unsigned long long;  // As atomicAdd spells it.

inline constexpr unsigned threads_a_block = 256;
/// A block tallies in its own memory if a match-up has no more counters than this.
inline constexpr unsigned shared_counters = 4096;

/// One match-up.
struct DeviceJob {
  Stream stream;
  bool is_d20 = false;
  /// It has no ticks, versions, extra dice or forks on a wound, and no rare part but a second die.
  bool is_plain = false;
  First first = First::random;
  SharedFields shared;
  BySide<d20::FlowchartStart> start{};  ///< By leader, as are the next five.
  BySide<unsigned> first_step{};        ///< Among all the launch's.
  BySide<unsigned> first_tick{};
  BySide<unsigned> first_die{};
  BySide<unsigned> first_damage{};
  BySide<unsigned> first_wound{};
  us3d6::FlowchartStart us3d6;
  unsigned first_edge = 0;

  /// Its counters are those of a Tally, in one row: lengths, then what a has left, then b.
  unsigned first_counter = 0;
  BySide<unsigned> left_from{};
  unsigned counters = 0;
};

/// A step's fields. A thread fetches them four at a time, and would spend a third of a blow on
/// widening them from 16 bits.
struct alignas(16) StepRow {
  std::array<int, 24> fields;

  static StepRow of(d20::Step step) {
    StepRow row{};
    std::size_t next = 0;
    for_each_field(step, [&](int field) { row.fields.at(next++) = field; });
    return row;
  }
};

/// The lists of all a launch's flowcharts.
template <template <class> class List>
struct FlowchartLists {
  List<StepRow> steps;
  List<d20::Tick> ticks;
  List<std::int16_t> edges;
  List<d20::ExtraDie> dice;
  List<d20::Damage> damages;
  List<d20::Link> wounds;
};

template <class Item>
using OnHost = std::vector<Item>;
template <class Item>
using OnDevice = const Item*;

/// The trials that one block of threads plays.
struct DeviceBatch {
  std::uint64_t first_trial = 0;  ///< A multiple of `coins_per_block`.
  unsigned trials = 0;
  unsigned job = 0;
};

}  // namespace sandtable::detail::gpu

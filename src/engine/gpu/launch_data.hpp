#pragma once

#include <array>
#include <cstring>
#include <vector>

#include "dice/stream.hpp"
#include "rules/d20/flowchart.hpp"
#include "rules/us3d6/duel.hpp"

// What the host sends to the device. Jobs and batches hold no pointer, so they can be copied as
// bytes.

namespace sandtable::detail::gpu {

using Count = unsigned long long;  // As atomicAdd spells it.

/// A block tallies in its own memory if a match-up has no more counters than this.
inline constexpr unsigned shared_counters = 4096;

/// One match-up.
struct DeviceJob {
  Stream stream;
  bool is_d20 = false;
  First first = First::random;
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

/// A step's bytes. A thread fetches them in four wide loads, where each field would take one.
struct alignas(16) PackedStep {
  std::array<std::uint32_t, 16> words;

  static PackedStep of(const d20::Step& step) {
    static_assert(sizeof step <= sizeof words);
    PackedStep packed{};
    std::memcpy(packed.words.data(), &step, sizeof step);
    return packed;
  }
};

/// The lists of all a launch's flowcharts.
template <template <class> class List>
struct FlowchartLists {
  List<PackedStep> steps;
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
  std::uint64_t first_trial = 0;  ///< A multiple of 32.
  unsigned trials = 0;
  unsigned job = 0;
};

}  // namespace sandtable::detail::gpu

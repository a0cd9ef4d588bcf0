// Compiled once for each kernel, with SANDTABLE_KERNEL as its name and SANDTABLE_LANES as its
// lanes. `flatten` inlines everything, so that no function compiled for one instruction set is left
// for the linker to share with the rest of the program.

#include "engine/kernel/kernel.hpp"

#include "dice/byte_lanes.hpp"
#include "engine/kernel/d20_loop.hpp"
#include "engine/kernel/us3d6_loop.hpp"
#include "engine/tally/layout.hpp"

namespace sandtable::detail {
namespace {

template <class Lanes>
[[gnu::flatten]] void play_d20(const d20::Flowchart& chart, const FlowchartTables& tables,
                               const TrialGroup& group, Endings& endings) {
  D20Loop<Lanes>::play(chart, tables, group, endings);
}

template <class Lanes>
[[gnu::flatten]] void play_3d6(const us3d6::Flowchart& chart, const TrialGroup& group,
                               Endings& endings) {
  Us3d6Loop<Lanes>::play(chart, group, endings);
}

template <class Lanes>
constexpr Loops loops{play_d20<Lanes>, play_3d6<Lanes>};

/// A plain loop, which the compiler makes as wide as the kernel's vectors.
[[gnu::flatten]] std::int16_t key_endings(const Endings& endings, std::size_t size,
                                          BySide<std::uint16_t> amounts, EndingKeys& keys) {
  std::int16_t longest = 0;
  for (std::size_t i = 0; i < size; ++i) {
    const auto length =
        static_cast<std::uint16_t>(counter_for(endings.rounds[i], endings.outcome[i]));
    const auto with_a = static_cast<std::uint16_t>(
        unsigned{length} * amounts[Side::a] + static_cast<std::uint16_t>(endings.left[Side::a][i]));
    keys[i] = static_cast<std::uint16_t>(unsigned{with_a} * amounts[Side::b] +
                                         static_cast<std::uint16_t>(endings.left[Side::b][i]));
    longest = higher(longest, endings.rounds[i]);
  }
  return longest;
}

}  // namespace

const Kernel SANDTABLE_KERNEL{loops<SANDTABLE_LANES>, loops<Narrowest<SANDTABLE_LANES>>,
                              key_endings};

}  // namespace sandtable::detail

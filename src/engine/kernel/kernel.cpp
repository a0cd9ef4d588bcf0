// Compiled once for each kernel, with SANDTABLE_KERNEL as its name and SANDTABLE_LANES as its
// lanes. `flatten` inlines everything, so that no function compiled for one instruction set is left
// for the linker to share with the rest of the program.

#include "engine/kernel/kernel.hpp"

#include "engine/kernel/d20_loop.hpp"
#include "engine/kernel/ending_keys.hpp"
#include "engine/kernel/us3d6_loop.hpp"

namespace sandtable::detail {
namespace {

[[gnu::flatten]] void play_d20(const d20::Flowchart& chart, const FlowchartTables& tables,
                               const TrialGroup& group, Endings& endings) {
  D20Loop<SANDTABLE_LANES>::play(chart, tables, group, endings);
}

[[gnu::flatten]] void play_3d6(const us3d6::Flowchart& chart, const TrialGroup& group,
                               Endings& endings) {
  Us3d6Loop<SANDTABLE_LANES>::play(chart, group, endings);
}

[[gnu::flatten]] std::int16_t key_endings(const Endings& endings, std::size_t size,
                                          BySide<std::uint16_t> amounts, EndingKeys& keys) {
  return fill_keys(endings, size, amounts, keys);
}

}  // namespace

const Kernel SANDTABLE_KERNEL{play_d20, play_3d6, key_endings};

}  // namespace sandtable::detail

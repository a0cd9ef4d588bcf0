#pragma once

#include "engine/kernel/kernel.hpp"
#include "engine/tally/layout.hpp"

namespace sandtable::detail {

/// A plain loop, which the compiler makes as wide as the kernel's vectors.
SANDTABLE_INLINE std::int16_t fill_keys(const Endings& endings, std::size_t size,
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

}  // namespace sandtable::detail

#pragma once

#include "engine/kernel/kernel.hpp"
#include "engine/tally/tally.hpp"

namespace sandtable::detail {

/// Tallies one batch of duels, a group at a time.
///
/// A Tally takes three increments a trial, and each waits for the last one of its counter. Between
/// small units that costs a third of the duel, so there each whole ending has one counter, and they
/// are sorted out at the end.
class GroupTally {
 public:
  GroupTally(const Stakes& stakes, std::int64_t trials, const Kernel& kernel);

  void add(const Endings& endings, int count);
  [[nodiscard]] Distribution distribution() &&;

 private:
  const Kernel& kernel_;
  Tally<std::int64_t> tally_;
  BySide<std::uint16_t> amounts_;      // How many amounts each side can have left.
  std::int16_t longest_ = 0;           // The last round that `wholes_` has room for.
  std::size_t size_ = 0;               // Of one copy of the table.
  std::vector<std::uint32_t> wholes_;  // By the keys of endings.
};

}  // namespace sandtable::detail

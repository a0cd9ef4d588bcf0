#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "base/assert.hpp"
#include "sandtable/study/army.hpp"

namespace sandtable::detail::grid {

/// The tiles that a search has yet to look at, the cheapest first. Of equals the first in is the
/// first out, so ties go by the side's own sense of direction and never by the map's. It is a ring
/// of queues, one for each cost, which is far quicker than a heap.
class Frontier {
 public:
  /// No tile may come in at this much more than the last to go out.
  static constexpr int span = 256;

  void clear() {
    for (int cost = cost_; cost <= dearest_; ++cost) queue_of(cost) = {};
    entries_.clear();
    cost_ = dearest_ = 0;
  }

  void push(Tile tile, int cost) {
    SANDTABLE_ASSERT(cost - cost_ < span);
    Queue& queue = queue_of(cost);
    entries_.push_back({tile});
    const auto number = static_cast<std::uint32_t>(entries_.size());
    (queue.first == 0 ? queue.first : entries_[queue.last - 1].next) = number;
    queue.last = number;
    dearest_ = std::max(dearest_, cost);
  }

  /// Whether the cheapest tile costs less than `bound`. `cost()` is then its cost.
  bool has_below(int bound) {
    while (cost_ < dearest_ && queue_of(cost_).first == 0) ++cost_;
    return cost_ < bound && queue_of(cost_).first != 0;
  }

  [[nodiscard]] int cost() const { return cost_; }

  Tile pop() {
    const Entry& entry = entries_[queue_of(cost_).first - 1];
    queue_of(cost_).first = entry.next;
    return entry.tile;
  }

 private:
  // Entries are numbered from 1, and 0 is none.
  struct Entry {
    Tile tile;
    std::uint32_t next = 0;
  };
  struct Queue {
    std::uint32_t first = 0;
    std::uint32_t last = 0;
  };

  Queue& queue_of(int cost) { return queues_[static_cast<std::size_t>(cost) % span]; }

  std::vector<Entry> entries_;
  std::array<Queue, span> queues_{};
  int cost_ = 0;
  int dearest_ = 0;
};

}  // namespace sandtable::detail::grid

#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <vector>

#include "battle/line/state.hpp"

namespace sandtable::detail::line {

/// Enemies by urgency. A unit weighs only the most urgent few, so that a choice costs little
/// more in a large army than in a small one.
class Shortlist {
 public:
  struct Mark {
    std::int64_t urgency;
    Id id;
  };

  void clear() { marks_.clear(); }
  void add(Mark mark) { marks_.push_back(mark); }
  void sort() { std::ranges::sort(marks_, LessUrgent{}); }
  [[nodiscard]] bool empty() const { return marks_.empty(); }

  /// Removes the one of highest `value_of(mark)`, and of equals the most urgent. There must be one.
  Id take_best(auto value_of) {
    const auto end = marks_.rbegin() + std::min(std::ssize(marks_), weighed);
    auto best = marks_.rbegin();
    std::int64_t best_value = value_of(*best);
    for (auto mark = best + 1; mark != end; ++mark) {
      const std::int64_t value = value_of(*mark);
      if (value <= best_value) continue;
      best = mark;
      best_value = value;
    }
    const Id id = best->id;
    marks_.erase(std::next(best).base());
    return id;
  }

  void put_back(Mark mark) {
    marks_.insert(std::ranges::upper_bound(marks_, mark, LessUrgent{}), mark);
  }

 private:
  /// Of equals, the first deployed is the more urgent.
  struct LessUrgent {
    bool operator()(const Mark& one, const Mark& other) const {
      return one.urgency != other.urgency ? one.urgency < other.urgency : one.id > other.id;
    }
  };

  static constexpr std::ptrdiff_t weighed = 4;

  std::vector<Mark> marks_;  // The most urgent last, where a change moves few others.
};

}  // namespace sandtable::detail::line

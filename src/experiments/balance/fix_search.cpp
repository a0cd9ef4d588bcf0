#include "experiments/balance/fix_search.hpp"

#include <algorithm>
#include <cmath>

namespace sandtable::detail {
namespace {

bool contains(const Fix& larger, const Fix& smaller) {
  return std::ranges::all_of(every<Stat>(), [&](Stat stat) {
    const int part = smaller.changes.*member_for(stat);
    return larger.changes.*member_for(stat) * part >= part * part;
  });
}

}  // namespace

std::vector<Fix> changes_up_to(int most_points, std::span<const Stat> lock) {
  std::vector<Fix> changes(1);
  for (const Stat stat : every<Stat>()) {
    if (std::ranges::find(lock, stat) != lock.end()) continue;
    for (const Fix& start : std::vector(changes)) {
      for (int step = start.points - most_points; step <= most_points - start.points; ++step) {
        if (step == 0) continue;
        Fix& fix = changes.emplace_back(start);
        fix.changes.*member_for(stat) = step;
        fix.points += std::abs(step);
      }
    }
  }
  changes.erase(changes.begin());
  std::ranges::stable_sort(changes, {}, &Fix::points);
  return changes;
}

std::vector<Fix> search_fixes(std::vector<Fix> changes, int target_tier, const TryFix& try_fix) {
  std::vector<Fix> fixes;
  for (Fix& change : changes) {
    const bool is_needless =
        std::ranges::any_of(fixes, [&](const Fix& fix) { return contains(change, fix); });
    if (!is_needless && try_fix(change)) fixes.push_back(std::move(change));
  }
  std::ranges::stable_sort(fixes, {}, [&](const Fix& fix) {
    return std::pair(fix.points, std::abs(fix.worth.value.value_or(0) - target_tier));
  });
  return fixes;
}

}  // namespace sandtable::detail

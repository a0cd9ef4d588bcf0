#include "experiments/loadouts/candidates.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "base/limits.hpp"

namespace sandtable::detail {
namespace {

/// A type of unit, and the share of an army's gold that goes to it.
using Mix = std::vector<std::pair<UnitType, double>>;

const std::vector<Mix>& mixes() {
  using enum UnitType;
  static const std::vector<Mix> list{{{infantry, 1}},
                                     {{ranged, 1}},
                                     {{hybrid, 1}},
                                     {{cavalry, 1}},
                                     {{artillery, 1}},
                                     {{ranged, 0.35}, {infantry, 0.65}},
                                     {{ranged, 0.65}, {infantry, 0.35}},
                                     {{cavalry, 0.5}, {infantry, 0.5}},
                                     {{artillery, 0.4}, {infantry, 0.6}},
                                     {{cavalry, 0.35}, {ranged, 0.3}, {infantry, 0.35}}};
  return list;
}

/// From 1 to `most`: every number while they are few, and else a geometric row.
std::set<Gold> sizes_up_to(Gold most) {
  constexpr int sizes = 8;
  std::set<Gold> row;
  for (int i = 0; i < sizes; ++i)
    row.insert(most <= sizes ? std::min<Gold>(i + 1, most)
                             : std::llround(std::pow(most, i / (sizes - 1.0))));
  return row;
}

class Recruiter {
 public:
  Recruiter(std::span<const Loadout> builds, std::span<const Standing> standings)
      : builds_(builds), standings_(standings) {}

  /// About `size` units. What one type leaves of its share goes to the next. Empty if a type's
  /// share buys none.
  [[nodiscard]] std::optional<Candidate> raise(const Mix& mix, Gold size, Gold budget) const {
    Candidate army;
    double shares_left = 1;
    for (const auto& [type, share] : mix) {
      const auto purse = static_cast<Gold>(static_cast<double>(budget - army.total_cost) *
                                           std::min(1.0, share / shares_left + 1e-12));
      const Gold wanted = std::max<Gold>(1, std::llround(static_cast<double>(size) * share));
      const std::optional<std::size_t> build = best_of(type, purse / wanted);
      if (!build) return std::nullopt;
      const Gold price = builds_[*build].total_cost;
      const Gold room =
          std::min<Gold>(limits::army - army.units, std::llround(limits::army * share));
      const auto count = static_cast<int>(std::min(room, purse / std::max<Gold>(1, price)));
      if (count == 0) return std::nullopt;
      army.contingents.push_back({*build, count});
      army.units += count;
      army.total_cost += count * price;
      shares_left -= share;
    }
    std::ranges::reverse(army.contingents);
    return army;
  }

 private:
  [[nodiscard]] std::optional<std::size_t> best_of(UnitType type, Gold most) const {
    std::optional<std::size_t> best;
    for (std::size_t i = 0; i < builds_.size() && builds_[i].total_cost <= most; ++i) {
      if (builds_[i].unit.build.type == type &&
          (!best || standings_[i].score.value > standings_[*best].score.value))
        best = i;
    }
    return best;
  }

  std::span<const Loadout> builds_;
  std::span<const Standing> standings_;
};

}  // namespace

std::vector<Candidate> candidates_for(Gold budget, std::span<const Loadout> builds,
                                      std::span<const Standing> standings) {
  const Recruiter recruiter(builds, standings);
  std::vector<Candidate> candidates;
  std::set<std::vector<Candidate::Contingent>> known;
  for (const Gold size : sizes_up_to(std::clamp<Gold>(
           budget / std::max<Gold>(1, builds.front().total_cost), 1, limits::army))) {
    for (const Mix& mix : mixes()) {
      std::optional<Candidate> army = recruiter.raise(mix, size, budget);
      if (army && known.insert(army->contingents).second) candidates.push_back(std::move(*army));
    }
  }
  return candidates;
}

}  // namespace sandtable::detail

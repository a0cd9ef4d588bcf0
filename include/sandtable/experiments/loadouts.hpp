#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sandtable/analysis/statistics.hpp"
#include "sandtable/experiments/effort.hpp"
#include "sandtable/study/study.hpp"

namespace sandtable {

struct Loadout {
  Unit unit;            ///< Named by its build in words.
  Gold total_cost = 0;  ///< Its cost, and its upkeep for all cycles but the first.
  /// Conscripts, on offer beside the veterancy that was asked for. They last one battle, so they
  /// are priced for one, and compared only with each other.
  bool is_levy = false;
};

/// Where a loadout stands in one system.
struct Standing {
  Estimate score;
  /// The best that its price buys, if it is off the frontier: an index into the builds.
  std::optional<std::size_t> dominated_by;
};

struct OptionValue {
  std::string option;
  Gold price = 0;
  /// The loadout with this option that comes nearest to the frontier. Empty if none is affordable.
  std::optional<std::size_t> best;
  bool is_on_frontier = false;
  double regret = 0;  ///< How far that loadout's score is below the frontier at its price.
  /// If it is off the frontier: the highest price that would put it on. Empty if none would.
  std::optional<Gold> worth_it_at;
  /// If armies have fought, the place of the first that has it, among those about as good as the
  /// best, whose place is 0.
  std::optional<std::size_t> in_army{};
};

struct Upgrade {
  std::size_t to = 0;  ///< An index into `LoadoutsResult::upgrades`.
  Gold extra_cost = 0;
  double score_gain = 0;

  [[nodiscard]] double gain_per_1000() const {
    return 1000 * score_gain / static_cast<double>(extra_cost);
  }
};

struct LoadoutsInSystem {
  System system = System::d20;
  std::vector<Standing> builds;  ///< One for each of `LoadoutsResult::builds`.
  std::vector<OptionValue> options;
  std::vector<Upgrade> upgrades;  ///< The best gain for the gold first.
  /// For 1, 2, 3... units within the budget, the best of `builds`. It stops at 500.
  std::vector<std::size_t> best_by_count;
};

struct LoadoutsResult {
  /// Every affordable one by rising total cost, and then the levies likewise. If the budget buys
  /// only conscripts, they are no levies.
  std::vector<Loadout> builds;
  Loadout from;
  std::vector<Loadout> upgrades;  ///< What `from` can become by buying more.
  std::vector<LoadoutsInSystem> systems;
  Work work;

  /// The builds before the levies.
  [[nodiscard]] std::span<const Loadout> lasting_builds() const {
    return {builds.begin(), std::ranges::partition_point(builds, std::not_fn(&Loadout::is_levy))};
  }
};

/// Scores every legal build that `study.loadouts` allows, and the next purchases for `from`, which
/// is by default bare infantry. By default it samples, with more trials for the builds that matter.
LoadoutsResult compare_loadouts(const Study& study, const std::optional<Unit>& from = {},
                                const Options& options = {});

}  // namespace sandtable

#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sandtable/analysis/worth.hpp"
#include "sandtable/experiments/effort.hpp"
#include "sandtable/study/study.hpp"

namespace sandtable {

/// How an ancestry does against the panel under one set of conditions.
struct ScenarioResult {
  std::string scenario;  ///< standard, near, far or skirmishing.
  Worth worth;
  Verdict verdict = Verdict::fair;
  /// Its mean score, by how many rating points the peers were given; if negative, it got them
  /// itself.
  std::map<int, Estimate> scores;
  /// At its own tier, for each of its kits. Empty if that many points cannot be given.
  std::vector<double> kit_scores;
};

struct AncestryBalance {
  std::string ancestry;
  int tier = 0;
  int unit_strength = 0;                  ///< Of its bare recruits, which is all that 3d6 sees.
  std::vector<ScenarioResult> scenarios;  ///< The standard one first.
};

/// A change of stats that makes an ancestry fair at the target tier.
struct Fix {
  Stats changes;
  int points = 0;
  Worth worth;
  std::map<int, Estimate> scores;
};

struct BalanceResult {
  std::vector<AncestryBalance> ancestries;
  /// Set if one ancestry was asked for, and it is not fair at this tier.
  std::optional<int> target_tier;
  std::vector<Fix> fixes;  ///< By points, then by nearness to the target. None contains another.
  Work work;
};

struct BalanceQuestion {
  std::optional<std::string> ancestry;  ///< If empty, all of them are judged, with no fixes.
  std::optional<int> tier;              ///< For the fixes to aim at, in place of its own.
};

/// Judges ancestries in the d20 system. By default it samples, with the trials that it needs.
BalanceResult balance_ancestries(const Study& study, const BalanceQuestion& question,
                                 const Options& options = {});

}  // namespace sandtable

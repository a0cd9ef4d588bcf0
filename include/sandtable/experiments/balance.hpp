#pragma once

#include <cstddef>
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
  std::string scenario;  ///< One of `balance_scenarios`.
  Worth worth;
  Verdict verdict = Verdict::fair;
  /// Its mean score, by how many rating points the peers were given; if negative, it got them
  /// itself.
  std::map<int, Estimate> scores;
  /// At its own tier, for each of its kits. Empty if that many points cannot be given.
  std::vector<double> kit_scores;
};

/// One way of giving an ancestry and its peers the same rating, and how it then does.
struct EqualRating {
  struct Footing {
    std::string veterancy;
    int gear = 0;  ///< Weapon and armor tiers above the kits' own.
  };

  Footing own, peers;
  Estimate score;
};

/// How an ancestry stands in the 3d6 system.
struct Us3d6Standing {
  Worth worth;
  Verdict verdict = Verdict::fair;
  Worth even_troops;     ///< How many of it are an even match for 100 humans of the same kit.
  Worth humans_matched;  ///< How many such humans one of its usual units is an even match for.
  Worth effects;         ///< In Unit Strength.
  std::optional<Decimal> suggested_level;  ///< Unless it is fair.
};

/// The price of an ancestry or a trait at which equal gold is an even d20 battle.
struct FairPrice {
  Decimal cost_multiple = 1;  ///< With no flat cost beside it.
  bool is_needed = false;     ///< Today's is off by more than 5% and a standard error.
  std::string example;        ///< The cheapest of the units measured that it suits.
  Gold cost_today = 0;        ///< Of that unit, as are the next two.
  Gold fair_cost = 0;
  Gold added = 0;
  Interval by_owner{};  ///< The least and the most that would suit any one of those units.
  std::vector<std::string> targets{};  ///< Those of its enemies that a trait is aimed at.

  /// Sets it in an Ancestry or a Quality, if it is needed.
  void set_in(auto& row) const {
    if (!is_needed) return;
    row.cost = 0;
    row.cost_multiple = cost_multiple;
  }
};

struct AncestryBalance {
  std::string ancestry;
  int tier = 0;
  int unit_strength = 0;                   ///< Of its bare recruits.
  std::vector<ScenarioResult> scenarios;   ///< In d20, and the standard one first.
  std::vector<std::string> battle_traits;  ///< Those that count in no duel.
  Worth in_veterancy, in_gear;             ///< With points of that kind alone.
  std::vector<EqualRating> equal_ratings;
  std::optional<Us3d6Standing> in_3d6;  ///< If the study has that system.
  std::optional<FairPrice> price;       ///< In d20.

  /// The scenario that the verdict and the fixes rest on.
  [[nodiscard]] const ScenarioResult& deciding() const {
    return battle_traits.empty() ? scenarios.front() : scenarios.back();
  }
};

/// A change to the number in one effect of an ancestry, or of a quality that only it has.
struct EffectChange {
  Effect effect;  ///< As it stands, with its source.
  bool is_of_quality = false;
  std::size_t index = 0;  ///< Among its source's effects.
  int change = 0;
};

/// A change of stats and effects that makes an ancestry fair at the target tier.
struct Fix {
  Stats changes;
  int points = 0;
  Worth worth;
  std::map<int, Estimate> scores;
  std::vector<EffectChange> effects;
};

/// What to do about one of the ancestries that were named.
struct Remedy {
  std::string ancestry;
  int target_tier = 0;
  bool is_needed = false;  ///< It is not fair at that tier.
  std::vector<Fix> fixes;  ///< By points, then by nearness to the target. None contains another.
  Fix chosen;              ///< Of no points, if its numbers stay as they are.
  int tier = 0;            ///< The target, unless no fix reaches that and another tier will do.
  std::optional<Decimal> level;  ///< For 3d6, if it needs another.
  Worth worth;                   ///< With every remedy applied, as are the verdicts.
  Verdict verdict = Verdict::fair;
  std::optional<Verdict> verdict_in_3d6;
  /// If `search.fixes` has run out, the points of the first change that was left untried.
  std::optional<int> stopped_at;
  std::optional<FairPrice> price;  ///< In d20, with every remedy applied.

  /// Whether it gives the ancestry other numbers, or another tier, than it has in these rules.
  [[nodiscard]] bool changes_d20(const Rules& rules) const {
    return chosen.points > 0 || tier != rules.ancestries.at(ancestry).tier;
  }
};

/// Two ancestries at equal rating, of which a was named. A score is a's, and empty if their tiers
/// are too far apart.
struct Rivalry {
  std::string a, b;
  std::optional<Estimate> score, with_remedies;

  /// Whether the remedies make it lopsided, or clearly more so.
  [[nodiscard]] bool is_opened() const;
};

/// What a quality adds to a human.
struct QualityBalance {
  struct InScenario {
    std::string scenario;
    Worth worth;
    std::optional<double> suggested_tier;
    std::optional<Gold> suggested_cost;  ///< What the fair price adds to its example.
  };

  std::string quality;
  std::vector<InScenario> scenarios;
  bool counts_only_in_battles = false;  ///< Wholly or in part.
  std::optional<Worth> unit_strength;   ///< If the study has the 3d6 system.
  std::optional<FairPrice> price;       ///< In d20.

  [[nodiscard]] const InScenario& deciding() const {
    return counts_only_in_battles ? scenarios.back() : scenarios.front();
  }
};

struct BalanceResult {
  std::vector<AncestryBalance> ancestries;
  std::vector<Remedy> remedies;  ///< One for each ancestry, if they were named.
  std::vector<Rivalry> rivalries;
  std::vector<QualityBalance> qualities;
  Work work;
};

/// If it names nothing, all ancestries are judged, with no fixes.
struct BalanceQuestion {
  std::vector<std::string> ancestries;
  std::optional<int> tier;  ///< For the fixes to aim at, in place of each one's own.
  std::vector<std::string> qualities;
};

/// Judges ancestries and qualities. By default it samples, with the trials that it needs.
BalanceResult balance_ancestries(const Study& study, const BalanceQuestion& question,
                                 const Options& options = {});

/// The rules with the remedies in force.
Rules with_remedies(Rules rules, const std::vector<Remedy>& remedies);

}  // namespace sandtable

#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sandtable/rules/vocabulary.hpp"

// The parts of a study that each belong to one experiment.

namespace sandtable {

struct CalibrationSettings {
  double shrink = 0.01;  ///< Scores are pulled this far in from 0 and 1 before the fit.
  double misfit = 0.15;  ///< A score further than this from its prediction is a misfit.
};

/// Bounds on one number of one match-up, for `check`.
struct Expectation {
  System system = System::d20;
  std::size_t matchup = 0;  ///< An index into the study's match-ups.
  std::string metric;       ///< A numeric column of win_rates.csv.
  std::optional<double> min;
  std::optional<double> max;
};

/// What `loadouts` may say of an option.
inline constexpr auto option_verdicts =
    detail::words("worth it", "close", "never worth it", "unavailable");

/// A verdict that `balance` or `loadouts` must give, or bounds on a worth, a regret or a price, for
/// `check`.
struct VerdictExpectation {
  enum class About : std::uint8_t { ancestry, quality, option, unit };

  About about = About::ancestry;
  std::string name;
  System system = System::d20;
  std::optional<std::string> scenario;  ///< If empty, the one that decides.
  std::optional<std::string> verdict;
  std::optional<double> min;
  std::optional<double> max;
};

template <>
struct detail::Words<VerdictExpectation::About> {
  static constexpr auto list = words("ancestry", "quality", "option", "unit");
};

/// What its bounds are on.
constexpr std::string_view metric_of(VerdictExpectation::About about) {
  return detail::words("worth", "worth", "regret", "price")[static_cast<std::size_t>(about)];
}

/// An analysis whose findings a baseline keeps.
enum class Guard : std::uint8_t { balance, loadouts, prices };

template <>
struct detail::Words<Guard> {
  static constexpr auto list = words("balance", "loadouts", "prices");
};

struct CheckSettings {
  double tolerance = 0.01;  ///< How far a chance, or a mean share lost, may move from the baseline.
  std::vector<Expectation> expectations;
  std::vector<VerdictExpectation> verdicts;
  std::vector<Guard> guard;
  double worth_tolerance = 0.05;  ///< How far an ancestry's worth may move, in tiers.
  /// How far a match-up is sampled while in doubt. A large battle counts as several.
  std::int64_t max_trials = 250'000;
  double price_tolerance = 0.05;  ///< How far a unit's price may move, as a share of it.

  [[nodiscard]] bool guards(Guard analysis) const {
    return std::ranges::count(guard, analysis) > 0;
  }
};

/// The conditions under which `balance` judges in d20. The last is of battles.
inline constexpr auto balance_scenarios =
    detail::words("standard", "near", "far", "skirmishing", "crowd");

/// The *panel* is every peer in every kit.
struct BalanceSettings {
  std::vector<std::string> peers{"human", "dwarf", "elf", "halfling", "orc"};
  /// Units in words, with no ancestry or veterancy.
  std::vector<std::string> kits{"infantry shield medium", "infantry two_handed light",
                                "cavalry dual_wield light", "hybrid one_handed shortbow light",
                                "ranged longbow light"};
  std::vector<std::string> veterancies{"recruit", "regular", "veteran"};
  std::optional<int> distance;  ///< The rules' own, if empty.
  double tolerance = 0.25;      ///< How far worth may be from a tier and still be fair.
  int max_changes = 3;          ///< The most stat points that a fix may change.
  std::vector<Stat> lock;       ///< Stats that a fix must leave alone.
  bool lock_effects = false;    ///< So must it the numbers in effects.
  /// Whether a larger fix is sought where none within `max_changes` keeps the tier. A study that
  /// sets that has none.
  bool may_exceed_max_changes = true;
  std::int64_t price_battles =
      6'000;  ///< For the price of each ancestry or trait. With 0 it finds none.
};

struct LoadoutSettings {
  std::optional<Gold> budget;
  int cycles = 1;  ///< How long a unit is kept, and so pays upkeep.
  std::vector<std::string> ancestries{"human"};
  std::string veterancy = "recruit";
  std::vector<Stance> stances{Stance::advance};
  std::vector<std::string> qualities;  ///< A build has one of these, or none.
  /// The study's units by name, or units in words. If empty, the panel as recruits and as regulars.
  std::vector<std::string> opponents;
  std::optional<std::size_t> against;  ///< The army that armies are bought against.
  std::optional<std::size_t> matchup;  ///< Whose map and terms they fight on.
};

/// Indexes are into the study's armies, match-ups and units.
struct EncounterSettings {
  std::optional<std::size_t> against;  ///< The party.
  std::optional<double> score;  ///< For the party. If empty, the lowest that the budget buys.
  std::optional<Gold> budget;
  std::optional<std::size_t> matchup;  ///< Whose map and terms to use. If empty, one is picked.
  std::vector<std::size_t> units;      ///< To choose from. If empty, all but the party's own.
  std::map<std::size_t, int> least, most;
};

/// Indexes are into the study's units and match-ups.
struct PriceSettings {
  int size = 10;  ///< About how many units an army has.
  int fewest_kinds = 2;
  int most_kinds = 4;
  std::optional<Gold> step;        ///< If empty, the lowest price keeps three digits.
  std::int64_t battles = 24'000;   ///< For each unit, in each system.
  std::vector<std::size_t> units;  ///< To price. If empty, all.
  std::map<std::size_t, Gold> pins;
  std::map<std::size_t, int> most;    ///< In one army.
  std::vector<std::size_t> matchups;  ///< Whose maps and terms take turns. If empty, open ground.
  std::vector<std::string> settings;  ///< Each is in force in turn.

  [[nodiscard]] bool includes(std::size_t unit) const {
    return (!most.contains(unit) || most.at(unit) > 0) &&
           (units.empty() || std::ranges::count(units, unit) > 0);
  }
  bool operator==(const PriceSettings&) const = default;
};

struct SearchSettings {
  std::int64_t battles = 100'000;  ///< For a search of armies. A large battle counts as several.
  std::int64_t fixes = 1'600;  ///< The most changes to try, in one search for an ancestry's fix.
};

struct AuditSettings {
  int builds = 2'400;                  ///< How many to sample, to the nearest 40 below.
  std::vector<std::string> qualities;  ///< A build has one of these, or none.
};

}  // namespace sandtable

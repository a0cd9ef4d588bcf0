#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "sandtable/analysis/statistics.hpp"
#include "study/schema/resolved.hpp"

namespace sandtable::detail {

/// The format that this version writes. It reads the earlier ones too.
inline constexpr int baseline_format = 3;

/// The shares that a baseline keeps of each match-up.
inline constexpr auto baseline_metrics =
    words("a_win", "b_win", "mutual", "stalemate", "a_lost_share", "b_lost_share");

/// The balance numbers of a study at one time, and the study that they came from.
struct Baseline {
  struct Result {
    std::int64_t trials = 0;  ///< 0 if it was solved.
    std::array<double, baseline_metrics.size()> shares{};
    /// If it was sampled, a checksum of a few trials whose dice no seed or flag changes. It tells
    /// whether the fight is the same fight. Formats 1 and 2 have none.
    std::optional<std::uint32_t> signature;
  };
  using UnitNumbers = std::map<std::string, std::int64_t>;

  /// An ancestry's worth, an option's regret or a unit's price, and the verdict on it.
  struct Judged {
    double value = 0;  ///< Or its bound, if it is off the scale.
    Interval plausible;
    std::vector<std::string> verdicts;  ///< The one given, and then any that other dice might give.
    std::optional<int> tier;
  };
  /// A build on the frontier.
  struct Step {
    Gold cost = 0;
    Estimate score;
  };
  template <class Row>
  using BySystemAndName = std::map<std::pair<System, std::string>, Row>;

  BySystemAndName<Result> results;
  BySystemAndName<Judged> worths, options, prices;
  BySystemAndName<Step> frontier;
  std::map<std::string, UnitNumbers> units;
  Node study;
  /// For each unit that fights, its traits that count in none of its match-ups. Formats 1 and 2
  /// have no such rows.
  BySystemAndName<std::vector<std::string>> idle;
  int format = baseline_format;  ///< That it was read from.

  /// Moves the rows of the systems that are not in `kept` to the baseline that it returns.
  Baseline split_off_all_but(std::span<const System> kept);
  /// Takes those of the other's rows that it lacks.
  void take_rows_of(Baseline other);
};

/// A baseline with the study's inputs and units, and no results yet.
Baseline baseline_of(const Study& study);

/// Sorted TOML, one line a row. Throws InputError if it would be too large to read back.
std::string baseline_text(const Baseline& baseline);

/// Throws InputError if it is damaged, or of a newer format.
Baseline read_baseline(std::string_view text, const Origin& origin);

}  // namespace sandtable::detail

#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <utility>

#include "study/schema/resolved.hpp"

namespace sandtable::detail {

/// The newest format of baseline that this version reads.
inline constexpr int baseline_format = 1;

/// Goes up whenever battles are corrected so that their odds may move.
inline constexpr int battles_revision = 2;

/// The shares that a baseline keeps of each match-up.
inline constexpr auto baseline_metrics =
    words("a_win", "b_win", "mutual", "stalemate", "a_lost_share", "b_lost_share");

/// The balance numbers of a study at one time, and the study that they came from.
struct Baseline {
  struct Result {
    std::int64_t trials = 0;  ///< 0 if it was solved.
    std::array<double, baseline_metrics.size()> shares{};
  };
  using UnitNumbers = std::map<std::string, std::int64_t>;

  std::map<std::pair<System, std::string>, Result> results;
  std::map<std::string, UnitNumbers> units;
  Node study;
  int battles = 1;  ///< The revision that they were fought under. It stays 1 if there are none.
};

/// A baseline with the study's inputs and units, and no results yet.
Baseline baseline_of(const Study& study);

/// Sorted TOML, one line a row. Throws InputError if it would be too large to read back.
std::string baseline_text(const Baseline& baseline);

/// Throws InputError if it is damaged, or of a newer format.
Baseline read_baseline(std::string_view text, const Origin& origin);

}  // namespace sandtable::detail

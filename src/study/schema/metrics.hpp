#pragma once

#include <cstdint>
#include <string>

#include "sandtable/rules/rows.hpp"
#include "sandtable/rules/vocabulary.hpp"

namespace sandtable::detail {

/// One of the numbers that sum up a match-up: a column of win_rates.csv, which a study may expect
/// something of.
struct Metric {
  enum class Kind : std::uint8_t {
    trials,
    chance,
    chance_low,
    chance_high,
    score,
    mean_rounds,
    mean_loss,
    loss_percentile
  };
  enum class Measure : std::uint8_t { amount, troops, gold };

  Kind kind = Kind::chance;
  Outcome outcome = Outcome::a_win;
  Side side = Side::a;
  Measure measure = Measure::amount;
  double share = 0;  ///< Of a percentile.

  [[nodiscard]] bool is_share() const { return kind >= Kind::chance && kind <= Kind::score; }
  [[nodiscard]] bool is_whole() const {
    return kind == Kind::loss_percentile && measure == Measure::amount;
  }
};

/// In the order of the columns.
const Rows<Metric>& metrics();

}  // namespace sandtable::detail

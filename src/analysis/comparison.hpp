#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/measurement.hpp"
#include "study/baseline.hpp"

namespace sandtable::detail {

/// One number that a check has looked at.
struct Finding {
  enum class Kind : std::uint8_t {
    expectation,
    share,
    matchup,
    price,
    stat,
    worth,
    option,
    frontier,
    fair_price,
    unmeasured
  };

  Kind kind = Kind::share;
  std::optional<System> system;
  std::string subject;  ///< A match-up, unit, ancestry, quality or option; or a key of the study.
  std::string metric;
  std::optional<double> before;  ///< For an expectation, its nearer bound.
  std::optional<double> now;
  std::optional<double> allowed;  ///< How far apart the two may be.
  bool fails = false;
  bool is_exact = true;
  std::string was, is;  ///< Verdicts; or the frontier's builds; or an unmeasured key's values.
  bool is_undecided = false;  ///< It passes, and more trials might have it fail.

  [[nodiscard]] std::optional<double> delta() const {
    return before && now ? std::optional(*now - *before) : std::nullopt;
  }
};

Baseline::Result result_to_keep(const Distribution& result);

/// Every share, price and changed stat of either baseline.
std::vector<Finding> compare(const Baseline& before, const Baseline& now, double tolerance);

/// The findings of one match-up, but for which it is.
std::vector<Finding> compare(const Baseline::Result& before, const Baseline::Result& now,
                             double tolerance);

/// Whether they are of different fights, however little that matters.
bool differ(const Baseline::Result& one, const Baseline::Result& other);

/// Joins the reaches of two shares' intervals, as Newcombe does.
double noise_of_difference(double one, double other);

/// How far the widest of its shares' intervals would reach, with so many trials. 0 are exact.
double noise_in(const Baseline::Result& result, std::int64_t trials);

/// The worths, the options' verdicts, the frontier and the fair prices of either baseline.
std::vector<Finding> compare_verdicts(const Baseline& before, const Baseline& now,
                                      const CheckSettings& settings);

/// One finding for its verdict, and one for its bounds, of which it may have either.
std::vector<Finding> judge(const VerdictExpectation& expected, const Baseline::Judged& found);

Finding judge(const Expectation& expected, const Study& study, const Distribution& result);

}  // namespace sandtable::detail

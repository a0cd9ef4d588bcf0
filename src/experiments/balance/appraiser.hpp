#pragma once

#include <map>
#include <string>

#include "experiments/balance/judge.hpp"
#include "experiments/prices/multiples.hpp"

namespace sandtable::detail {

/// Finds what qualities add to a human's worth.
class Appraiser {
 public:
  explicit Appraiser(const Judge& judge)
      : judge_(judge), multiples_(judge.study(), judge.kits(), judge.finder()) {}

  QualityBalance appraise(const std::string& quality);

  /// Its worth in one scenario, and where that can lie if every score is off by `z` standard
  /// errors.
  std::pair<Worth, Interval> worth_of(const std::string& quality, const Scenario& scenario,
                                      double z);

  static Subject human_with(const std::string& quality) { return {Build().ancestry, quality}; }

 private:
  Ladder& plain_human(const Scenario& scenario, bool decides);

  const Judge& judge_;
  MultipleFinder multiples_;
  std::map<std::pair<std::string, bool>, Ladder> humans_;
};

}  // namespace sandtable::detail

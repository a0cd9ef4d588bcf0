#pragma once

#include <optional>

#include "experiments/balance/appraiser.hpp"
#include "sandtable/experiments/loadouts.hpp"
#include "study/baseline.hpp"

namespace sandtable::detail {

/// What `balance` and `loadouts` say of a study, and what they might say with other dice. It does
/// only the work that it is asked for.
class VerdictFinder {
 public:
  VerdictFinder(const Study& study, const Options& options);

  Baseline::Judged judged(const VerdictExpectation& expected);
  /// Adds all that the study guards.
  void keep_in(Baseline& baseline);

  /// Adds its own.
  void count_in(Work& work) const;

 private:
  const Judge& judge();
  const LoadoutsResult& loadouts();
  Scenario scenario_for(const Subject& subject, const VerdictExpectation& expected);
  Baseline::Judged ancestry(const std::string& name, const Scenario& scenario);
  Baseline::Judged option(const LoadoutsInSystem& of, std::size_t index);

  const Study& study_;
  const Options& options_;
  OddsFinder finder_;
  std::optional<Judge> judge_;
  std::optional<LoadoutsResult> loadouts_;
};

}  // namespace sandtable::detail

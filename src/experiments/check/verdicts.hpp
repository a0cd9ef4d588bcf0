#pragma once

#include <map>
#include <optional>

#include "experiments/balance/appraiser.hpp"
#include "sandtable/experiments/loadouts.hpp"
#include "sandtable/experiments/prices.hpp"
#include "study/baseline.hpp"

namespace sandtable::detail {

/// What `balance`, `loadouts` and `prices` say of a study, and what they might say with other dice.
/// It does only the work that it is asked for.
class VerdictFinder {
 public:
  VerdictFinder(const Study& study, const Options& options);

  /// As a `multiple` of the usual trials, for an ancestry that is in doubt.
  static constexpr std::int64_t closer = 8;
  [[nodiscard]] bool can_look_closer() const { return !finder_.is_told(); }

  Baseline::Judged judged(const VerdictExpectation& expected, std::int64_t multiple = 1);
  /// In the scenario that decides.
  Baseline::Judged worth_of(const std::string& name, System system, std::int64_t multiple = 1);
  /// Adds all that the study guards.
  void keep_in(Baseline& baseline);

  /// Adds its own.
  void count_in(Work& work) const;

 private:
  const Judge& judge();
  const LoadoutsResult& loadouts();
  const PriceList& prices(System system);
  Scenario scenario_for(const Subject& subject, const VerdictExpectation& expected);
  Baseline::Judged ancestry(const std::string& name, const Scenario& scenario,
                            std::int64_t multiple);
  Baseline::Judged option(const LoadoutsInSystem& of, std::size_t index);

  const Study& study_;
  const Options& options_;
  OddsFinder finder_;
  std::optional<Judge> judge_;
  std::optional<LoadoutsResult> loadouts_;
  std::map<System, PriceList> prices_;
};

}  // namespace sandtable::detail

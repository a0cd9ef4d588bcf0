#include "experiments/balance/appraiser.hpp"

#include <cmath>

#include "experiments/balance/us3d6_standing.hpp"
#include "study/contenders.hpp"

namespace sandtable::detail {
namespace {

constexpr double tier_step = 0.5;

double to_nearest(double step, double value) { return step * std::round(value / step) + 0.0; }

/// Empty if the plain human is itself off the scale, or there is no scale.
Worth gain_of(const Worth& with, const Worth& without) {
  if (!without.value || !(with.low || with.high)) return {};
  if (!with.value) {
    return with.low ? Worth{.low = *with.low - *without.value}
                    : Worth{.high = with.high.value_or(0) - *without.value};
  }
  const double gain = *with.value - *without.value;
  const double reach = std::hypot(*with.high - *with.value, *without.high - *without.value);
  return {gain, gain - reach, gain + reach};
}

}  // namespace

Ladder& Appraiser::plain_human(const Scenario& scenario, bool decides) {
  const std::pair key(scenario.name, decides && scenario.is_crowd);
  if (!humans_.contains(key))
    humans_.emplace(key, judge_.measure({Build().ancestry}, scenario, decides));
  return humans_.at(key);
}

QualityBalance Appraiser::appraise(const std::string& quality) {
  const Subject subject = human_with(quality);
  const Scenario deciding = judge_.deciding_for(subject);
  QualityBalance result{quality, {}, deciding.is_crowd};
  result.price = multiples_.of_quality(quality);
  for (const Scenario& scenario : judge_.scenarios()) {
    const bool decides = scenario.name == deciding.name;
    Ladder with = judge_.measure(subject, scenario, decides);
    Ladder& without = plain_human(scenario, decides);
    const Worth worth = gain_of(with.worth(), without.worth());
    result.scenarios.push_back(
        {scenario.name, worth,
         worth.value ? std::optional(to_nearest(tier_step, *worth.value)) : std::nullopt,
         result.price ? std::optional(result.price->added) : std::nullopt});
  }
  if (any_system(judge_.study(), &SystemFacts::uses_unit_strength))
    result.unit_strength = effects_in_unit_strength(judge_, subject);
  return result;
}

std::pair<Worth, Interval> Appraiser::worth_of(const std::string& quality, const Scenario& scenario,
                                               double z) {
  Ladder with = judge_.measure(human_with(quality), scenario, true);
  Ladder& without = plain_human(scenario, true);
  const Interval own = with.plausible_worth(z);
  const Interval human = without.plausible_worth(z);
  return {gain_of(with.worth(), without.worth()), {own.low - human.high, own.high - human.low}};
}

}  // namespace sandtable::detail

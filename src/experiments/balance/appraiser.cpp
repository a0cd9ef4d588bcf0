#include "experiments/balance/appraiser.hpp"

#include <cmath>

#include "experiments/balance/us3d6_standing.hpp"
#include "rules/muster.hpp"
#include "study/contenders.hpp"

namespace sandtable::detail {
namespace {

constexpr double tier_step = 0.5;
constexpr double price_step = 500;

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

/// Empty if some kit cannot have that much.
std::optional<double> mean_cost(const Judge& judge, int gear) {
  double sum = 0;
  for (Build kit : judge.kits()) {
    kit.weapon_tier += gear;
    kit.armor_tier += gear;
    const Mustered mustered = muster(judge.study().rules, "", kit);
    if (!mustered.broken.empty()) return std::nullopt;
    sum += static_cast<double>(mustered.unit.cost);
  }
  return sum / static_cast<double>(judge.kits().size());
}

}  // namespace

Appraiser::Appraiser(const Judge& judge) : judge_(judge) {
  for (int gear = 0; const std::optional<double> cost = mean_cost(judge, gear); ++gear)
    gear_prices_.push_back(*cost);
}

Ladder& Appraiser::plain_human(const Scenario& scenario, bool decides) {
  const std::pair key(scenario.name, decides && scenario.is_crowd);
  if (!humans_.contains(key))
    humans_.emplace(key, judge_.measure({Build().ancestry}, scenario, decides));
  return humans_.at(key);
}

std::optional<Gold> Appraiser::price_of_gear(double points) const {
  if (points <= 0) return 0;
  const auto below = static_cast<std::size_t>(points);
  if (below + 1 >= gear_prices_.size()) return std::nullopt;
  const double price =
      std::lerp(gear_prices_[below], gear_prices_[below + 1], points - static_cast<double>(below));
  return std::llround(to_nearest(price_step, price - gear_prices_.front()));
}

QualityBalance Appraiser::appraise(const std::string& quality) {
  const Subject subject = human_with(quality);
  const Scenario deciding = judge_.deciding_for(subject);
  QualityBalance result{quality, {}, deciding.is_crowd};
  for (const Scenario& scenario : judge_.scenarios()) {
    const bool decides = scenario.name == deciding.name;
    Ladder with = judge_.measure(subject, scenario, decides);
    Ladder& without = plain_human(scenario, decides);
    const Worth worth = gain_of(with.worth(), without.worth());
    const Worth gear = gain_of(with.worth_in(Yardstick::gear), without.worth_in(Yardstick::gear));
    const std::optional<double> gear_points = gear.value ? gear.value : gear.high;
    result.scenarios.push_back(
        {scenario.name, worth,
         worth.value ? std::optional(to_nearest(tier_step, *worth.value)) : std::nullopt,
         gear_points ? price_of_gear(*gear_points) : std::nullopt});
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

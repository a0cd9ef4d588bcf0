#include "engine/tally/tally.hpp"

#include <algorithm>
#include <functional>
#include <type_traits>

namespace sandtable::detail {
namespace {

void append(Histogram& histogram, int value, double weight) {
  if (weight == 0) return;
  if (histogram.empty() || histogram.back().value != value) histogram.push_back({value, 0});
  histogram.back().weight += weight;
}

Histogram sum_of(const Histogram& x, const Histogram& y) {
  Histogram both(x.size() + y.size());
  std::ranges::merge(x, y, both.begin(), {}, &Bin::value, &Bin::value);
  Histogram sum;
  for (const Bin& bin : both) append(sum, bin.value, bin.weight);
  return sum;
}

template <class Enum>
void add_to(ByEnum<Enum, double>& whole, const ByEnum<Enum, double>& part) {
  for (const Enum key : every<Enum>()) whole[key] += part[key];
}

void add_to(Casualties& whole, const Casualties& part) {
  whole.lost = sum_of(whole.lost, part.lost);
  add_to(whole.fates, part.fates);
}

void add_to(ArmyResult& whole, const ArmyResult& part) {
  for (std::size_t unit = 0; unit < whole.units.size(); ++unit) {
    add_to(whole.units[unit], part.units[unit]);
    whole.dealt[unit] += part.dealt[unit];
  }
  whole.troops_lost = sum_of(whole.troops_lost, part.troops_lost);
  whole.gold_lost = sum_of(whole.gold_lost, part.gold_lost);
}

// Undoes rounding, so that no chance passes 1 and a certainty is 1 exactly.
template <class Items, class Weight>
void scale_to_one(Items& items, Weight weight) {
  double total = 0;
  for (auto& item : items) total += std::invoke(weight, item);
  for (auto& item : items) std::invoke(weight, item) /= total;
}

// Only a beaten unit can have nothing left.
ByEnum<Fate, double> fates_of(Side side, const Distribution& result, const Stakes& stakes) {
  const Casualties& casualties = result.sides[side];
  const Bin& worst = casualties.lost.back();
  const double beaten = result.outcomes[win_for(enemy_of(side))] + result.outcomes[Outcome::mutual];
  ByEnum<Fate, double> fates{};
  fates[Fate::standing] = result.outcomes[win_for(side)] + result.outcomes[Outcome::stalemate];
  const double wiped_out = worst.value == casualties.full ? worst.weight : 0;
  fates[stakes.fate_when_beaten(side, casualties.full)] = wiped_out;
  // The two were summed in different orders, so chances may differ by rounding alone.
  const double fled = beaten - wiped_out;
  if (fled > (result.is_exact() ? 1e-13 * beaten : 0))
    fates[stakes.fate_when_beaten(side, 0)] += fled;
  if (result.is_exact()) scale_to_one(fates.values, std::identity());
  return fates;
}

}  // namespace

template <class Weight>
Tally<Weight>::Tally(const Stakes& stakes)
    : stakes_(stakes), lengths_(length_index(stakes.max_rounds + 1, 0)) {
  for (const Side side : every<Side>()) {
    lost_[side].resize(static_cast<std::size_t>(stakes.full[side]) + 1);
  }
}

template <class Weight>
Distribution Tally<Weight>::distribution() const {
  Distribution result;
  for (std::size_t i = 0; i < lengths_.size(); ++i) {
    if (lengths_[i] == 0) continue;
    const auto weight = static_cast<double>(lengths_[i]);
    result.outcomes.values[i % outcome_count] += weight;
    append(result.rounds, static_cast<int>(i / outcome_count), weight);
    if constexpr (std::is_integral_v<Weight>) result.trials += lengths_[i];
  }
  if (result.is_exact()) {
    scale_to_one(result.outcomes.values, std::identity());
    scale_to_one(result.rounds, &Bin::weight);
  }
  for (const Side side : every<Side>()) {
    Casualties& casualties = result.sides[side];
    casualties.full = stakes_.full[side];
    for (int lost = 0; const Weight weight : lost_[side]) {
      append(casualties.lost, lost++, static_cast<double>(weight));
    }
    if (result.is_exact()) scale_to_one(casualties.lost, &Bin::weight);
    casualties.fates = fates_of(side, result, stakes_);
  }
  return result;
}

template class Tally<std::int64_t>;
template class Tally<double>;

void add_trials(Distribution& whole, Distribution part) {
  std::swap(whole, part);
  if (part.trials == 0) return;
  whole.trials += part.trials;
  add_to(whole.outcomes, part.outcomes);
  whole.rounds = sum_of(whole.rounds, part.rounds);
  for (const Side side : every<Side>()) add_to(whole.sides[side], part.sides[side]);
  if (!whole.battle) return;
  add_to(whole.battle->stalemates, part.battle->stalemates);
  for (const Side side : every<Side>())
    add_to(whole.battle->armies[side], part.battle->armies[side]);
}

}  // namespace sandtable::detail

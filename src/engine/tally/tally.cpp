#include "engine/tally/tally.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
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
  add_to(whole.lost_by_outcome, part.lost_by_outcome);
}

void add_to(ArmyResult& whole, const ArmyResult& part) {
  for (std::size_t unit = 0; unit < whole.units.size(); ++unit) {
    add_to(whole.units[unit], part.units[unit]);
    whole.dealt[unit] += part.dealt[unit];
    for (const Outcome outcome : every<Outcome>())
      whole.equipment_lost[unit][outcome] += part.equipment_lost[unit][outcome];
  }
  whole.troops_lost = sum_of(whole.troops_lost, part.troops_lost);
  whole.gold_lost = sum_of(whole.gold_lost, part.gold_lost);
}

// Most of a small batch's counters are 0, and reading them one by one would cost a tenth of its
// time.
template <class Weight>
bool came_up(const std::vector<Weight>& counters, int value) {
  const auto first = counters.begin() + static_cast<std::ptrdiff_t>(counter_for(value, 0));
  return std::accumulate(first, first + outcome_count, Weight{}) > 0;
}

// Undoes rounding, so that no chance passes 1 and a certainty is 1 exactly.
template <class Items, class Weight>
void scale_to_one(Items& items, Weight weight) {
  double total = 0;
  for (auto& item : items) total += std::invoke(weight, item);
  for (auto& item : items) std::invoke(weight, item) /= total;
}

}  // namespace

template <class Weight>
Tally<Weight>::Tally(const Stakes& stakes)
    : stakes_(stakes), lengths_(counter_for(stakes.max_rounds + 1, 0)) {
  for (const Side side : every<Side>()) {
    left_[side].resize(counter_for(stakes.full[side] + 1, 0));
  }
}

template <class Weight>
Distribution Tally<Weight>::distribution() const {
  Distribution result;
  for (int rounds = 0; rounds <= stakes_.max_rounds; ++rounds) {
    if (!came_up(lengths_, rounds)) continue;
    for (const Outcome outcome : every<Outcome>()) {
      const Weight weight = lengths_[counter_for(rounds, static_cast<int>(outcome))];
      result.outcomes[outcome] += static_cast<double>(weight);
      append(result.rounds, rounds, static_cast<double>(weight));
      if constexpr (std::is_integral_v<Weight>) result.trials += weight;
    }
  }
  if (result.is_exact()) {
    scale_to_one(result.outcomes.values, std::identity());
    scale_to_one(result.rounds, &Bin::weight);
  }
  for (const Side side : every<Side>()) result.sides[side] = casualties_of(side);
  return result;
}

template <class Weight>
Casualties Tally<Weight>::casualties_of(Side side) const {
  Casualties casualties{stakes_.full[side]};
  constexpr int usual_bins = 32;
  casualties.lost.reserve(static_cast<std::size_t>(std::min(stakes_.began[side] + 1, usual_bins)));
  double total = 0;
  for (int left = stakes_.full[side]; left >= 0; --left) {
    if (!came_up(left_[side], left)) continue;
    const int lost = lost_between(stakes_.began[side], left);
    for (const Outcome outcome : every<Outcome>()) {
      const auto weight =
          static_cast<double>(left_[side][counter_for(left, static_cast<int>(outcome))]);
      if (weight == 0) continue;
      const bool stands = outcome == win_for(side) || outcome == Outcome::stalemate;
      append(casualties.lost, lost, weight);
      casualties.fates[stands ? Fate::standing : stakes_.fate_when_beaten(side, left)] += weight;
      casualties.lost_by_outcome[outcome] += weight * lost;
      total += weight;
    }
  }
  if constexpr (std::is_floating_point_v<Weight>) {
    scale_to_one(casualties.lost, &Bin::weight);
    scale_to_one(casualties.fates.values, std::identity());
    for (double& sum : casualties.lost_by_outcome.values) sum /= total;
  }
  return casualties;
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

#include "experiments/prices/army_draw.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/contains.hpp"

namespace sandtable::detail {

namespace {

// Kinds are kept through many tries, or those whose prices add up easily would come up most.
constexpr int tries_of_kinds = 8;
constexpr int tries_of_numbers = 24;

}  // namespace

ArmyDraw::ArmyDraw(std::span<const Recruit> pool, std::size_t on_offer,
                   const PriceSettings& settings, std::uint64_t seed)
    : pool_(pool), settings_(settings), random_(seed) {
  for (std::size_t unit = 0; unit < on_offer; ++unit) {
    if (pool[unit].price > 0) on_offer_.push_back(unit);
  }
}

double ArmyDraw::between(double low, double high) {
  return low + (high - low) * static_cast<double>(random_() >> 11U) * 0x1p-53;
}

std::vector<std::size_t> ArmyDraw::kinds_beside(const ArmyList& core) {
  const auto in_core =
      std::ranges::count_if(on_offer_, [&](std::size_t unit) { return core.contains(unit); });
  const auto others = static_cast<int>(std::ssize(on_offer_) - in_core);
  const int most =
      std::min({settings_.most_kinds, settings_.size, others + static_cast<int>(core.size())});
  // Armies that all had every unit would tell little.
  const int fewest =
      std::max(1, std::min({settings_.fewest_kinds, most, static_cast<int>(on_offer_.size()) - 1}));
  const auto wanted = static_cast<std::size_t>(between(fewest, most + 1));
  std::vector<std::size_t> kinds;
  while (std::ssize(kinds) < others && (kinds.empty() || kinds.size() + core.size() < wanted)) {
    const std::size_t unit = on_offer_[random_() % on_offer_.size()];
    if (!core.contains(unit) && !contains(kinds, unit)) kinds.push_back(unit);
  }
  return kinds;
}

Recruiter::Mix ArmyDraw::mix_of(const std::vector<std::size_t>& kinds,
                                std::optional<std::size_t> lead) {
  Recruiter::Mix mix;
  double gold = 0;
  for (const std::size_t unit : kinds)
    gold += mix.emplace_back(unit, between(1, 5)).second * price_of(unit);
  if (lead) mix.emplace_back(*lead, between(0.5, 2) * gold / price_of(*lead));
  double sum = 0;
  for (const auto& [unit, share] : mix) sum += share;
  for (auto& [unit, share] : mix) share /= sum;
  return mix;
}

double ArmyDraw::mean_price(const Recruiter::Mix& mix) const {
  double price = 0;
  for (const auto& [unit, share] : mix) price += share * price_of(unit);
  return price;
}

// The dearest come first, so that the cheaper ones make up what is left.
ArmyList ArmyDraw::nearest_to(double gold, const Recruiter::Mix& mix, ArmyList army) const {
  Recruiter::Mix left = mix;
  std::ranges::stable_sort(left, {}, [&](const auto& part) { return price_of(part.first); });
  for (; !left.empty(); left.pop_back()) {
    const auto [unit, share] = left.back();
    const double count = (gold - gold_of(army)) * share / mean_price(left);
    army[unit] = static_cast<int>(std::clamp<double>(std::round(count), 1, pool_[unit].most));
  }
  return army;
}

bool ArmyDraw::comes_to(double gold, const ArmyList& army) const {
  return size_of(army) <= most_units() && std::abs(gold_of(army) - gold) <= equal_within * gold;
}

std::optional<ArmyPair> ArmyDraw::pair(double spread, std::optional<std::size_t> lead) {
  const double ratio = 1 + between(-spread, spread);
  for (int draw = 0; draw < tries_of_kinds && !on_offer_.empty(); ++draw) {
    const std::vector<std::size_t> first_kinds =
        kinds_beside(lead ? ArmyList{{*lead, 1}} : ArmyList());
    const std::vector<std::size_t> second_kinds = kinds_beside({});
    for (int tries = 0; tries < tries_of_numbers; ++tries) {
      const Recruiter::Mix first = mix_of(first_kinds, lead);
      const Recruiter::Mix second = mix_of(second_kinds);
      const double gold =
          between(0.8, 1.2) * 2 * settings_.size / (1 / mean_price(first) + 1 / mean_price(second));
      ArmyPair armies{nearest_to(gold, first), nearest_to(gold * ratio, second)};
      // The army of cheaper units can be brought nearer to the other's price.
      if (mean_price(first) < mean_price(second)) {
        armies.first = nearest_to(gold_of(armies.second) / ratio, first);
      } else {
        armies.second = nearest_to(gold_of(armies.first) * ratio, second);
      }
      if (size_of(armies.first) <= most_units() && armies.first != armies.second &&
          comes_to(gold_of(armies.first) * ratio, armies.second))
        return armies;
    }
  }
  return std::nullopt;
}

std::optional<ArmyList> ArmyDraw::army_for(Gold gold) {
  const auto wanted = static_cast<double>(gold);
  for (int draw = 0; draw < tries_of_kinds; ++draw) {
    const std::vector<std::size_t> kinds = kinds_beside({});
    for (int tries = 0; tries < tries_of_numbers; ++tries) {
      ArmyList army = nearest_to(wanted, mix_of(kinds));
      if (comes_to(wanted, army)) return army;
    }
  }
  return std::nullopt;
}

std::optional<ArmyPair> ArmyDraw::pair_with(const ArmyList& core, Gold gold) {
  for (int draw = 0; draw < tries_of_kinds; ++draw) {
    const ArmyList army = nearest_to(static_cast<double>(gold), mix_of(kinds_beside(core)), core);
    if (size_of(army) > most_units()) continue;
    if (std::optional<ArmyPair> armies = against(army)) return armies;
  }
  return std::nullopt;
}

std::optional<ArmyPair> ArmyDraw::against(const ArmyList& army) {
  const std::optional<ArmyList> other = army_for(cost_of(army, pool_));
  return other ? std::optional(ArmyPair{army, *other}) : std::nullopt;
}

Gold ArmyDraw::usual_gold() const {
  std::vector<Gold> prices;
  for (const std::size_t unit : on_offer_) prices.push_back(pool_[unit].price);
  std::ranges::sort(prices);
  // The mean of the middle half, which one dragon does not move.
  const std::span middle =
      std::span(prices).subspan(prices.size() / 4, prices.size() - prices.size() / 4 * 2);
  return settings_.size * std::accumulate(middle.begin(), middle.end(), Gold{0}) /
         std::ssize(middle);
}

}  // namespace sandtable::detail

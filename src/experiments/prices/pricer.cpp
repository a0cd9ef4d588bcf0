#include "experiments/prices/pricer.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace sandtable::detail {

namespace {

/// Which armies meet matters more than their dice, but each new pair takes time to set up.
constexpr std::int64_t trials_a_pair = 4;

}  // namespace

Pricer::Pricer(Arena& arena, std::vector<Recruit> pool, std::vector<bool> is_pinned,
               std::size_t on_offer)
    : arena_(arena),
      pool_(std::move(pool)),
      is_pinned_(std::move(is_pinned)),
      on_offer_(on_offer),
      flaws_(pool_.size()) {
  for (const Recruit& recruit : pool_) fit_.prices.push_back(static_cast<double>(recruit.price));
}

void Pricer::settle(std::int64_t battles) {
  constexpr int most_turns = 8;
  constexpr double small_step = 1.15;
  for (int turn = 0; turn < most_turns; ++turn) {
    const Stage stage(arena_.progress(), 1, most_turns);
    const std::vector<double> before = fit_.prices;
    take_turn(battles / most_turns, 0.3, 3);
    if (std::ranges::equal(before, fit_.prices, [](double one, double other) {
          return std::max(one / other, other / one) < small_step;
        }))
      break;
  }
  contests_.clear();
}

// Armies differ in gold just enough to show the steepness.
void Pricer::refine(std::int64_t battles) {
  take_turn(battles, std::clamp(std::round(80 / fit_.steepness), 3.0, 20.0) / 100, 2);
}

void Pricer::find(std::int64_t battles) {
  constexpr int parts = 3;
  for (int part = 0; part < parts; ++part) {
    const Stage stage(arena_.progress(), 1, parts);
    part == 0 ? settle(battles / parts) : refine(battles / parts);
  }
}

void Pricer::try_army(const ArmyList& army, std::int64_t battles) {
  ArmyDraw draw = arena_.new_draw(pool_, on_offer_);
  ++series_;
  arena_.fight(
      pool_, battles, trials_a_pair, [&] { return draw.against(army); },
      [&](const Arena::Fought& fought) {
        contests_.emplace_back(army, fought.armies.second, fought.score).series = series_;
      });
}

void Pricer::take_turn(std::int64_t battles, double spread, double longest_leap) {
  ArmyDraw draw = arena_.new_draw(pool_, on_offer_);
  const std::size_t leads = pool_.size() - on_offer_;
  arena_.fight(
      pool_, battles, trials_a_pair,
      [&] {
        return leads == 0 ? draw.pair(spread) : draw.pair(spread, on_offer_ + next_lead_++ % leads);
      },
      [&](const Arena::Fought& fought) {
        contests_.emplace_back(fought.armies.first, fought.armies.second, fought.score);
      });
  fit_ = fit_prices(fit_, is_pinned_, contests_);
  for (std::size_t unit = 0; unit < pool_.size(); ++unit) {
    const auto before = static_cast<double>(pool_[unit].price);
    fit_.prices[unit] = std::clamp(fit_.prices[unit], before / longest_leap, before * longest_leap);
  }
  close_gaps(fit_.prices);
  // Whole prices hide the last digits of the fit, which differ between maths libraries.
  for (std::size_t unit = 0; unit < pool_.size(); ++unit) {
    pool_[unit].price = std::clamp<Gold>(std::llround(fit_.prices[unit]), 1, limits::gold);
    fit_.prices[unit] = static_cast<double>(pool_[unit].price);
  }
}

// No army could match a unit that is too far above the next, so nothing would hold its price down.
void Pricer::close_gaps(std::vector<double>& prices) {
  const double widest = 2.5 * arena_.settings().size;
  std::vector<std::size_t> order(prices.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t unit) { return prices[unit]; });
  std::ranges::fill(flaws_, PriceFlaw::none);
  const auto limit = [&](std::size_t unit, std::size_t neighbour) {
    const double within =
        std::clamp(prices[unit], prices[neighbour] / widest, prices[neighbour] * widest);
    if (is_pinned_[unit] || within == prices[unit]) return;
    flaws_[unit] = within < prices[unit] ? PriceFlaw::too_strong : PriceFlaw::too_weak;
    prices[unit] = within;
  };
  const auto pinned =
      std::ranges::find_if(order, [&](std::size_t unit) { return is_pinned_[unit]; });
  const std::size_t middle = pinned != order.end()
                                 ? static_cast<std::size_t>(pinned - order.begin())
                                 : (order.size() - 1) / 2;
  for (std::size_t place = middle + 1; place < order.size(); ++place)
    limit(order[place], order[place - 1]);
  for (std::size_t place = middle; place > 0; --place) limit(order[place - 1], order[place]);
}

Estimate Pricer::log_price(std::size_t unit) const {
  return {std::log(fit_.prices[unit]), fit_.errors.at(unit)};
}

std::vector<Estimate> price_newcomers(Arena& arena, std::vector<Recruit> pool,
                                      std::span<const Recruit> newcomers, std::int64_t battles) {
  const std::size_t known = pool.size();
  std::vector<bool> is_pinned(known, true);
  pool.insert(pool.end(), newcomers.begin(), newcomers.end());
  is_pinned.resize(pool.size());
  Pricer pricer(arena, std::move(pool), std::move(is_pinned), known);
  pricer.find(battles);
  std::vector<Estimate> logs;
  for (std::size_t i = 0; i < newcomers.size(); ++i) logs.push_back(pricer.log_price(known + i));
  return logs;
}

}  // namespace sandtable::detail

#include "analysis/frontier.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "analysis/logistic.hpp"

namespace sandtable::detail {
namespace {

/// `best_for_price` by any reading of the scores.
template <class Read>
std::vector<std::size_t> leaders_by(std::span<const Offer> offers, Read read) {
  std::vector<std::size_t> leaders(offers.size());
  std::size_t best = 0;
  for (std::size_t first = 0, end = 0; first < offers.size(); first = end) {
    for (; end < offers.size() && offers[end].price == offers[first].price; ++end) {
      if (read(offers[end].score) > read(offers[best].score) + score_rounding) best = end;
    }
    for (std::size_t i = first; i < end; ++i) leaders[i] = best;
  }
  return leaders;
}

/// `rivals` has the lowest price, for each leverage, of the offers that score at least as well.
std::optional<Gold> cut_to_undercut(Gold price, Gold leverage, const std::map<Gold, Gold>& rivals,
                                    Gold budget) {
  if (leverage == 0) return std::nullopt;
  Gold cut = price > budget ? (price - budget - 1) / leverage + 1 : 0;
  for (const auto& [their_leverage, their_price] : rivals) {
    if (their_leverage < leverage && their_price <= price) {
      cut = std::max(cut, (price - their_price) / (leverage - their_leverage) + 1);
    }
  }
  const bool undercuts = std::ranges::all_of(rivals, [&](const auto& rival) {
    return price - leverage * cut <= rival.second - rival.first * cut;
  });
  return undercuts ? std::optional(cut) : std::nullopt;
}

}  // namespace

std::vector<std::size_t> best_for_price(std::span<const Offer> offers) {
  return leaders_by(offers, [](Estimate score) { return score.value; });
}

bool is_on_frontier(const Offer& offer, const Offer& best) {
  return offer.price == best.price && offer.score.value >= best.score.value - score_rounding;
}

std::vector<Interval> plausible_regrets(std::span<const Offer> offers, double z) {
  const auto low = [z](Estimate score) { return score.interval(z).low; };
  const auto high = [z](Estimate score) { return score.interval(z).high; };
  const std::vector<std::size_t> surely = leaders_by(offers, low);
  const std::vector<std::size_t> perhaps = leaders_by(offers, high);
  std::vector<Interval> regrets;
  for (std::size_t i = 0; i < offers.size(); ++i) {
    regrets.push_back({std::max(0.0, low(offers[surely[i]].score) - high(offers[i].score)),
                       std::max(0.0, high(offers[perhaps[i]].score) - low(offers[i].score))});
  }
  return regrets;
}

std::optional<Gold> cut_to_reach_frontier(std::span<const Offer> offers,
                                          std::span<const Gold> leverage,
                                          const std::vector<bool>& wanted,
                                          std::optional<Gold> budget) {
  std::vector<std::size_t> by_score(offers.size());
  std::iota(by_score.begin(), by_score.end(), 0);
  std::ranges::stable_sort(by_score, std::greater(),
                           [&](std::size_t i) { return offers[i].score.value; });

  std::optional<Gold> least;
  std::map<Gold, Gold> rivals;
  auto next_rival = by_score.begin();
  for (const std::size_t i : by_score) {
    for (; next_rival != by_score.end() &&
           offers[*next_rival].score.value >= offers[i].score.value - score_rounding;
         ++next_rival) {
      Gold& lowest =
          rivals.try_emplace(leverage[*next_rival], offers[*next_rival].price).first->second;
      lowest = std::min(lowest, offers[*next_rival].price);
    }
    const auto cut = wanted[i] ? cut_to_undercut(offers[i].price, leverage[i], rivals,
                                                 budget.value_or(offers[i].price))
                               : std::nullopt;
    if (cut && (!least || *cut < *least)) least = cut;
  }
  return least;
}

}  // namespace sandtable::detail

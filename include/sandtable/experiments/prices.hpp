#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sandtable/analysis/price_formula.hpp"
#include "sandtable/analysis/statistics.hpp"
#include "sandtable/experiments/effort.hpp"
#include "sandtable/study/study.hpp"

namespace sandtable {

/// Why a price alone does not do a unit justice.
enum class PriceFlaw : std::uint8_t {
  none,
  harmless,    ///< It hurt nobody, and has no price.
  unhurt,      ///< Nothing hurt it, and it has no price.
  too_strong,  ///< For armies of this size to match, so its price is only a least.
  too_weak,    ///< Likewise, so its price is only a most.
  best_massed,
  best_alone,
};

template <>
struct detail::Words<PriceFlaw> {
  static constexpr auto list =
      words("", "harmless", "never hurt", "too strong", "too weak", "best massed", "best alone");
};

struct UnitPrice {
  std::size_t unit = 0;  ///< An index into the study's units.
  std::optional<Gold> price;
  std::optional<Gold> low, high;  ///< A 95% interval. An end is empty if it has no bound.
  double rounding = 0;            ///< The share by which the step has moved the price.
  PriceFlaw flaw = PriceFlaw::none;
  std::optional<int> suggested_limit;  ///< For one army.
  /// The score of armies that have just so many of it, against others of the same gold.
  std::map<int, Estimate> score_by_count;
  /// By a formula that was fitted without this unit and its variants.
  std::optional<Gold> by_formula;
};

/// How even the battles of equal gold are, under some prices. No fit has seen their armies or dice.
struct Evenness {
  static constexpr double lopsided_score = 0.9;

  std::optional<Estimate> lopsided;  ///< The share of pairs of armies beyond that score.
  /// For each of `PriceList::units`, the mean score of the armies that have it.
  std::vector<std::optional<Estimate>> scores;

  /// Whether the armies that have that one surely score outside 45% to 55%.
  [[nodiscard]] bool is_off(std::size_t place) const {
    const Interval score = scores.at(place).value_or(Estimate{0.5}).interval();
    return score.high < 0.45 || score.low > 0.55;
  }
};

/// The best army that a search found at the list's prices.
struct Exploit {
  /// An army may be this good by the fit of its parts alone.
  static constexpr double fair_score = 0.6;
  using Army = std::map<std::size_t, int>;  ///< How many of each of the study's units.

  Gold budget = 0;
  Army army;
  Estimate score;            ///< Against random armies of that gold.
  std::size_t mainstay = 0;  ///< The unit that it spends most on.
  Army counter;              ///< The best found without that unit. Empty if there is none.
  Estimate against_counter;  ///< Its score.
};

struct PriceList {
  System system = System::d20;
  std::vector<UnitPrice> units;
  Gold step = 1;
  Evenness at_cost, at_price;
  std::optional<Exploit> exploit;
  std::optional<PriceFormula> formula;  ///< Empty if too few units have a sure price.
  std::int64_t battles = 0;
};

struct PricesResult {
  std::vector<PriceList> systems;
  Work work;
};

/// Prices the study's units as `study.prices` asks, so that equal gold is an even battle.
PricesResult find_prices(const Study& study, const Machine& machine = {});

}  // namespace sandtable

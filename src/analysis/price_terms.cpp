#include "analysis/price_terms.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <numeric>

#include "analysis/regression.hpp"
#include "base/contains.hpp"
#include "rules/catalogue.hpp"
#include "rules/effects/coded.hpp"
#include "rules/muster.hpp"
#include "rules/systems.hpp"

namespace sandtable::detail {

namespace {

using Per = PriceFormula::Term::Per;

struct PriceTerm {
  std::string name;
  Per per;
  std::function<double(const Unit&)> stat;
  std::optional<Option> option{};
  double doubt = 0.01;  ///< As `fit_linear` takes it.

  [[nodiscard]] double amount_in(const Unit& unit) const {
    return per == Per::doubling ? std::log2(std::max(stat(unit), 0.5)) : stat(unit);
  }
};

/// Gear acts mostly through the stats, so it must show that it does more. In 3d6 it cannot.
double doubt_of(const Option& option, System system) {
  using enum Option::Kind;
  if (contains(std::array{type, engine, quality}, option.kind)) return 0.1;
  if (facts_of(system).uses_unit_strength) return 1e9;
  return option.kind == ranged ? 0.1 : 3;
}

/// False for a trait that the system never reads, or that only comes with a type.
bool may_count(const Rules& rules, System system, const std::string& quality) {
  const auto gives_it = [&](const TypeRules& type) { return contains(type.qualities, quality); };
  return std::ranges::none_of(rules.d20.types.values, gives_it) &&
         (facts_of(system).has_tiles || std::ranges::any_of(rules.qualities.at(quality).effects,
                                                            std::bind_front(belongs_to, system)));
}

/// A hybrid has two.
double mean_of_weapons(int Weapon::*stat, const Unit& unit) {
  const Weapon first = unit.melee.value_or(unit.ranged.value_or(Weapon()));
  return (first.*stat + unit.ranged.value_or(first).*stat) / 2.0;
}

std::vector<PriceTerm> stat_terms(System system) {
  if (facts_of(system).uses_unit_strength)
    return {{"unit_strength", Per::doubling, &Unit::strength_left},
            {"unit_strength", Per::point, &Unit::strength_left},
            {"pikes", Per::having, [](const Unit& unit) { return unit.build.pikes; }}};
  return {{"attack", Per::point, std::bind_front(mean_of_weapons, &Weapon::attack)},
          {"damage", Per::doubling, std::bind_front(mean_of_weapons, &Weapon::damage)},
          {"defense", Per::point, &Unit::defense},
          {"health", Per::doubling, &Unit::health_left},
          {"morale", Per::point, &Unit::morale},
          {"movement", Per::doubling, &Unit::movement}};
}

/// Those in which the units differ.
std::vector<PriceTerm> price_terms(const Rules& rules, System system,
                                   std::span<const PricedUnit> units) {
  std::vector<PriceTerm> terms = stat_terms(system);
  std::vector<std::string> qualities = rules.qualities.names();
  std::erase_if(qualities,
                [&](const std::string& name) { return !may_count(rules, system, name); });
  for (const Option& option : options_in(rules, qualities)) {
    const auto has_it = [option](const Unit& unit) {
      return option.kind == Option::Kind::quality ? has_quality(unit, option.word)
                                                  : option.is_in(unit.build);
    };
    if (is_an_addition(option))
      terms.push_back({option.name(), Per::having, has_it, option, doubt_of(option, system)});
  }
  for (const std::string& name : rules.ancestries.names()) {
    if (std::ranges::none_of(rules.ancestries.at(name).effects,
                             std::bind_front(belongs_to, system)))
      continue;
    terms.push_back({"effects of " + name, Per::having,
                     [name](const Unit& unit) { return unit.build.ancestry == name; }});
  }
  std::erase_if(terms, [&](const PriceTerm& term) {
    return std::ranges::all_of(units, [&](const PricedUnit& one) {
      return term.stat(*one.unit) == term.stat(*units.front().unit);
    });
  });
  return terms;
}

/// The log of a price is a constant plus a weight for each term.
class LogPrice {
 public:
  LogPrice(std::span<const PriceTerm> terms, std::span<const PricedUnit> units) : terms_(terms) {
    Features features;
    std::vector<double> logs;
    std::vector<double> doubts;
    for (const PricedUnit& one : units) {
      features.push_back(amounts_in(*one.unit));
      logs.push_back(std::log(one.price));
    }
    for (const PriceTerm& term : terms) doubts.push_back(term.doubt);
    weights_ = fit_linear(features, logs, doubts);
    double sum = 0;
    for (const PricedUnit& one : units) sum += std::log(one.price / price_of(*one.unit));
    constant_ = sum / static_cast<double>(units.size());
  }

  [[nodiscard]] double price_of(const Unit& unit) const {
    return std::exp(
        std::inner_product(weights_.begin(), weights_.end(), amounts_in(unit).begin(), constant_));
  }
  [[nodiscard]] double factor_of(std::size_t term) const { return std::exp(weights_[term]); }

 private:
  [[nodiscard]] std::vector<double> amounts_in(const Unit& unit) const {
    std::vector<double> amounts;
    for (const PriceTerm& term : terms_) amounts.push_back(term.amount_in(unit));
    return amounts;
  }

  std::span<const PriceTerm> terms_;
  std::vector<double> weights_;
  double constant_ = 0;
};

std::vector<double> prices_unseen(std::span<const PriceTerm> terms,
                                  std::span<const PricedUnit> units) {
  constexpr std::size_t most_fits = 20;
  std::vector<double> prices(std::ranges::max(units, {}, &PricedUnit::family).family + 1);
  for (std::size_t fit = 0; fit < std::min(most_fits, prices.size()); ++fit) {
    std::vector<PricedUnit> seen(units.begin(), units.end());
    std::erase_if(seen, [&](const PricedUnit& one) { return one.family % most_fits == fit; });
    const LogPrice without(terms, seen);
    for (std::size_t head = fit; head < prices.size(); head += most_fits)
      prices[head] = without.price_of(*units[head].unit);
  }
  return prices;
}

}  // namespace

FormulaFit fit_price_formula(const Rules& rules, System system, std::span<const PricedUnit> units) {
  const std::vector<PriceTerm> terms = price_terms(rules, system, units);
  const LogPrice whole(terms, units);
  const Unit bare = build_unit(rules, "", {});
  FormulaFit fit{{whole.price_of(bare)}, prices_unseen(terms, units)};
  for (std::size_t i = 0; const PriceTerm& term : terms) {
    auto& row = fit.formula.terms.emplace_back(
        PriceFormula::Term{term.name, term.per, term.stat(bare), whole.factor_of(i++)});
    if (!term.option) continue;
    // Bare skin has no tiers.
    const Build start{.armor =
                          term.option->kind == Option::Kind::armor_tier ? "light" : Build().armor};
    const Mustered with = muster(rules, "", term.option->given_to(start));
    if (with.broken.empty())
      row.with_its_stats =
          whole.price_of(with.unit) / whole.price_of(muster(rules, "", start).unit);
  }

  std::vector<double> errors;
  for (std::size_t head = 0; const double price : fit.unseen)
    errors.push_back(std::abs(price / units[head++].price - 1));
  std::ranges::sort(errors);
  fit.formula.variants = units.size() - errors.size();
  fit.formula.median_error =
      std::midpoint(errors[errors.size() / 2], errors[(errors.size() - 1) / 2]);
  fit.formula.worst_error = errors.back();
  return fit;
}

}  // namespace sandtable::detail

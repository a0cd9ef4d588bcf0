#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "sandtable/analysis/price_formula.hpp"
#include "sandtable/rules/unit.hpp"

namespace sandtable::detail {

struct PricedUnit {
  const Unit* unit;
  double price;
  std::size_t family;  ///< The place of the unit that it is a variant of, or else its own.
};

struct FormulaFit {
  PriceFormula formula;
  /// For each head of a family, its price by a fit that has seen none of that family.
  std::vector<double> unseen;
};

/// The heads of the families come first.
FormulaFit fit_price_formula(const Rules& rules, System system, std::span<const PricedUnit> units);

}  // namespace sandtable::detail

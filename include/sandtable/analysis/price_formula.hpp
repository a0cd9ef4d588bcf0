#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sandtable/rules/vocabulary.hpp"

namespace sandtable {

/// A price is `base` times a factor for each way in which the unit differs from a bare human
/// recruit.
struct PriceFormula {
  struct Term {
    /// What earns the factor once.
    enum class Per : std::uint8_t { point, doubling, having };

    std::string name;
    Per per = Per::having;
    double from = 0;  ///< The bare recruit's stat.
    double factor = 1;
    std::optional<double> with_its_stats;  ///< For gear and traits: all that a bare recruit gains.
  };

  double base = 0;
  std::vector<Term> terms;
  std::size_t variants = 0;  ///< Altered copies of the units, which were priced to fit it.
  /// As shares of the price, on units that a fit has not seen.
  double median_error = 0;
  double worst_error = 0;
};

template <>
struct detail::Words<PriceFormula::Term::Per> {
  static constexpr auto list = words("point", "doubling", "having");
};

}  // namespace sandtable

#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "experiments/odds_finder.hpp"
#include "sandtable/experiments/balance.hpp"

namespace sandtable::detail {

/// Finds what an ancestry or a trait should multiply a unit's cost by, for equal gold to be an even
/// d20 battle. A flat price cannot do that: what doubles a recruit's strength doubles a knight's
/// too.
class MultipleFinder {
 public:
  /// All three must outlive it.
  MultipleFinder(const Study& study, const std::vector<Build>& kits, OddsFinder& finder)
      : study_(study), kits_(kits), finder_(finder) {}

  // Both give nothing if the study lacks d20, or wants no prices.

  /// Against humans in the same kits.
  std::optional<FairPrice> of_ancestry(const std::string& ancestry);
  /// For the study's units that have it, or else for humans in the kits.
  std::optional<FairPrice> of_quality(const std::string& quality);

 private:
  /// A unit without the ancestry or trait, and with it.
  struct Owner {
    Unit plain, changed;
    double log_gain = 0;
    double error = 0;
    double say = 1;  ///< In the price.
  };

  [[nodiscard]] bool is_wanted() const;
  [[nodiscard]] std::vector<Unit> humans_in_kits() const;
  [[nodiscard]] std::vector<Owner> owners_of(const std::string& quality) const;
  [[nodiscard]] std::vector<Unit> field_for(const std::string& quality,
                                            const std::vector<Owner>& owners) const;
  /// The `field` begins with the plain owners.
  void measure_gains(std::vector<Owner>& owners, const std::vector<Unit>& field,
                     const PriceSettings& settings);
  /// `unpriced` are the rules in which the ancestry or trait is free.
  [[nodiscard]] static FairPrice price_for(const std::vector<Owner>& owners, const Rules& unpriced);

  const Study& study_;
  const std::vector<Build>& kits_;
  OddsFinder& finder_;
  std::map<std::vector<std::string>, std::vector<Gold>> fields_;  // By their settings and names.
};

}  // namespace sandtable::detail

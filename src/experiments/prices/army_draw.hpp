#pragma once

#include <cstdint>
#include <optional>
#include <random>
#include <span>
#include <utility>
#include <vector>

#include "experiments/armies/recruiter.hpp"
#include "sandtable/study/settings.hpp"

namespace sandtable::detail {

using ArmyPair = std::pair<ArmyList, ArmyList>;

/// Draws random mixed armies of a given price. It uses no maths function, so every machine draws
/// the same.
class ArmyDraw {
 public:
  /// Two armies are of equal gold if they differ by no more than this share.
  static constexpr double equal_within = 0.02;

  /// Only the first `on_offer` of the pool come up by chance, and none that is free.
  ArmyDraw(std::span<const Recruit> pool, std::size_t on_offer, const PriceSettings& settings,
           std::uint64_t seed);

  /// Of about the usual size on average, and of equal gold but for a random share up to `spread`.
  /// If a `lead` is given, it takes about half the first one's gold. Empty if none can be found.
  std::optional<ArmyPair> pair(double spread = 0, std::optional<std::size_t> lead = {});
  std::optional<ArmyList> army_for(Gold gold);
  /// `core`, with other units to make up about that gold, and a random army that costs the same.
  std::optional<ArmyPair> pair_with(const ArmyList& core, Gold gold);

  /// That army, and a random one of its gold.
  std::optional<ArmyPair> against(const ArmyList& army);

  /// What an army of the usual size costs.
  [[nodiscard]] Gold usual_gold() const;
  [[nodiscard]] int most_units() const { return 4 * settings_.size; }

 private:
  double between(double low, double high);
  std::vector<std::size_t> kinds_beside(const ArmyList& core);
  Recruiter::Mix mix_of(const std::vector<std::size_t>& kinds,
                        std::optional<std::size_t> lead = {});
  [[nodiscard]] double mean_price(const Recruiter::Mix& mix) const;
  [[nodiscard]] ArmyList nearest_to(double gold, const Recruiter::Mix& mix,
                                    ArmyList army = {}) const;
  [[nodiscard]] bool comes_to(double gold, const ArmyList& army) const;
  [[nodiscard]] double gold_of(const ArmyList& army) const {
    return static_cast<double>(cost_of(army, pool_));
  }
  [[nodiscard]] double price_of(std::size_t unit) const {
    return static_cast<double>(pool_[unit].price);
  }

  std::span<const Recruit> pool_;
  std::vector<std::size_t> on_offer_;
  const PriceSettings& settings_;
  std::mt19937_64 random_;
};

}  // namespace sandtable::detail

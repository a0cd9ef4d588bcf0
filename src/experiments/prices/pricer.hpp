#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "analysis/price_fit.hpp"
#include "experiments/prices/arena.hpp"
#include "sandtable/experiments/prices.hpp"

namespace sandtable::detail {

/// Finds prices by turns: it fights armies of about equal gold at the prices so far, and fits them
/// again. Only their ratios mean anything.
class Pricer {
 public:
  /// A price that leaves room for any other, and whose rounding does not matter.
  static constexpr Gold usual_price = 100'000;

  /// The pool's prices are where it starts. Only its first `on_offer` make up random armies. If
  /// there are more, each battle has one of those in turn.
  Pricer(Arena& arena, std::vector<Recruit> pool, std::vector<bool> is_pinned,
         std::size_t on_offer);

  /// Takes short turns until the prices stop leaping, or the battles are spent. It then forgets
  /// them, as they were far from even.
  void settle(std::int64_t battles);
  /// One turn, whose battles are kept.
  void refine(std::int64_t battles);
  /// Settles, and then refines twice.
  void find(std::int64_t battles);
  /// Keeps that army's battles against random ones of its gold, for the next fit.
  void try_army(const ArmyList& army, std::int64_t battles);

  [[nodiscard]] const std::vector<Recruit>& pool() const { return pool_; }
  [[nodiscard]] Estimate log_price(std::size_t unit) const;
  /// too_strong, too_weak or none.
  [[nodiscard]] PriceFlaw flaw_of(std::size_t unit) const { return flaws_[unit]; }

 private:
  void take_turn(std::int64_t battles, double spread, double longest_leap);
  void close_gaps(std::vector<double>& prices);

  Arena& arena_;
  std::vector<Recruit> pool_;
  std::vector<bool> is_pinned_;
  std::size_t on_offer_;
  std::size_t next_lead_ = 0;
  std::uint32_t series_ = 0;
  PriceFit fit_;
  std::vector<ArmyContest> contests_;
  std::vector<PriceFlaw> flaws_;
};

/// Prices `newcomers`, from the prices that they have, against a pool whose own stay as they are.
/// It returns the log of each price.
std::vector<Estimate> price_newcomers(Arena& arena, std::vector<Recruit> pool,
                                      std::span<const Recruit> newcomers, std::int64_t battles);

}  // namespace sandtable::detail

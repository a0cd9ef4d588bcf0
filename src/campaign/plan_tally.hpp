#pragma once

#include <bit>

#include "campaign/season.hpp"

namespace sandtable::detail::campaign {

/// A sum that no campaign can overflow but one of squares, which then stays at its greatest.
class WideSum {
 public:
  using Wide = __int128_t;

  void add(Wide amount) {
    constexpr Wide greatest = Wide{1} << 125;
    sum_ = std::min(greatest, sum_ + std::min(greatest, amount));
  }
  void add(const WideSum& other) { add(other.sum_); }
  [[nodiscard]] double over(std::int64_t count) const {
    return static_cast<double>(sum_) / static_cast<double>(count);
  }

  template <class Archive>
  void serialize(Archive& archive) {
    auto halves = std::bit_cast<std::array<std::uint64_t, 2>>(sum_);
    archive(halves);
    sum_ = std::bit_cast<Wide>(halves);
  }

 private:
  Wide sum_ = 0;
};

/// Counts whole numbers by their first eight binary digits, so its size has a bound however many
/// there are.
class SpreadTally {
 public:
  void add(std::int64_t value);
  void add(const SpreadTally& other);
  [[nodiscard]] Spread spread(std::int64_t trials) const;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(sum_, buckets_);
  }

 private:
  struct Bucket {
    std::int64_t key = 0;
    std::int64_t count = 0;
    std::int64_t least = 0;

    template <class Archive>
    void serialize(Archive& archive) {
      archive(key, count, least);
    }
  };

  void add(const Bucket& bucket);

  WideSum sum_;
  std::vector<Bucket> buckets_;  // By rising key.
};

/// Adds up the campaigns of one plan, in integers, so that the order of adding changes nothing.
class PlanTally {
 public:
  PlanTally() = default;
  PlanTally(const Study& study, const CampaignPlan& plan);

  void add_cycle(const CampaignState& state);
  void add_skip(std::size_t event, Hindrance reason) { ++skips_[event][reason]; }
  /// The end of one trial, and by how much it passes that of the first plan.
  void add_end(int battles, std::int64_t more_victories, Gold more_treasury);
  friend void add_trials(PlanTally& whole, const PlanTally& part);

  [[nodiscard]] std::int64_t battles() const { return battles_; }
  [[nodiscard]] PlanResult result(const Ranks& ranks) const;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(kinds_, ranks_, trials_, battles_, cycles_, skips_, leads_, squared_leads_);
  }

 private:
  struct Cycle {
    std::array<SpreadTally, 5> spreads;  // In CycleResult's order.
    std::int64_t broke = 0;
    std::int64_t survives = 0;
    std::vector<std::int64_t>
        heads;  // By kind, then by rank with one more for all ranks; and so is the next.
    std::vector<std::int64_t> with_any;

    template <class Archive>
    void serialize(Archive& archive) {
      archive(spreads, broke, survives, heads, with_any);
    }
  };

  [[nodiscard]] CycleResult result_of(const Cycle& cycle, const Ranks& ranks) const;
  [[nodiscard]] Estimate lead(std::size_t which) const;

  std::vector<std::size_t> kinds_;  // The study's units that the plan can own, in order.
  std::size_t ranks_ = 0;
  std::int64_t trials_ = 0;
  std::int64_t battles_ = 0;
  std::vector<Cycle> cycles_;
  std::vector<ByEnum<Hindrance, std::int64_t>> skips_;
  std::array<WideSum, 2> leads_, squared_leads_;  // In victories, then in gold.
  std::vector<std::int64_t>
      seen_in_;  // For each of `heads`, the last of the cycles added that had one.
  std::int64_t cycles_added_ = 0;
};

}  // namespace sandtable::detail::campaign

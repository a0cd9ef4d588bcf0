#pragma once

#include <array>
#include <map>
#include <span>

#include "experiments/odds_finder.hpp"
#include "experiments/plans/plan_space.hpp"

namespace sandtable::detail {

/// Fights pairs of plans in one battle, with no general and on dice that its report never uses, and
/// remembers how they did.
class Rehearsals {
 public:
  using Pair = BySide<ArmyPlan>;

  /// Side a's means.
  struct Result {
    double score = 0;
    double merit = 0;
  };

  /// How many battles a pair has fought in all, at each depth.
  static constexpr std::array<std::int64_t, 4> trials_by_depth{16, 64, 256, 768};

  Rehearsals(const Study& study, System system, const Matchup& matchup, OddsFinder& finder);

  /// Brings each pair to that depth. All get the same dice.
  void deepen(std::span<const Pair> pairs, std::size_t depth);
  [[nodiscard]] Result result_of(const Pair& pair) const;

  /// Keeps nothing, and uses dice that no other call with another `occasion` does, nor `deepen`.
  std::vector<Result> fight_afresh(std::span<const Pair> pairs, std::int64_t trials,
                                   std::uint64_t occasion);

  [[nodiscard]] std::int64_t battles() const { return battles_; }

 private:
  struct Record {
    std::size_t depths = 0;
    Result sum;
  };

  std::vector<Result> fight(std::span<const Pair> pairs, std::int64_t trials, std::uint64_t dice);

  const Study& study_;
  System system_;
  const Matchup& matchup_;
  OddsFinder& finder_;
  std::map<std::pair<ArmyPlan, ArmyPlan>, Record> records_;
  std::int64_t battles_ = 0;
};

/// That side's own, of a score or a merit of side a.
inline double seen_by(Side side, double of_a) { return side == Side::a ? of_a : 1 - of_a; }

}  // namespace sandtable::detail

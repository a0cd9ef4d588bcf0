#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "experiments/armies/army_search.hpp"
#include "experiments/prices/army_draw.hpp"

namespace sandtable::detail {

/// Where armies meet to be priced: on each ground of the settings in turn, on each side in turn,
/// and never twice with the same dice.
class Arena {
 public:
  struct Fought {
    const ArmyPair& armies;
    double score;  ///< Of the first.
    const Distribution& result;
    Side first_side;
  };
  using Draw = std::function<std::optional<ArmyPair>()>;

  /// The study, the settings and the finder must outlive it. `dice` names its stream.
  Arena(const Study& study, System system, const PriceSettings& settings, const std::string& dice,
        OddsFinder& finder);

  /// Fights up to `battles`, with `trials` for each pair that `draw` finds. Throws InputError if
  /// most of the first pairs do not fit on one of the maps.
  void fight(std::span<const Recruit> pool, std::int64_t battles, std::int64_t trials,
             const Draw& draw, const std::function<void(const Fought&)>& take);
  /// The mean score of the first armies, or nothing if no pair was found.
  std::optional<Estimate> mean_score(std::span<const Recruit> pool, std::int64_t battles,
                                     const Draw& draw);

  /// The armies that do best for that gold against those that `draw` finds, and best first.
  std::vector<ArmyList> search(std::span<const Recruit> pool, std::span<const Recruit> for_sale,
                               Gold gold, std::int64_t battles, std::size_t count,
                               const std::function<std::optional<ArmyList>()>& draw);

  /// Each has a sequence of its own.
  ArmyDraw new_draw(std::span<const Recruit> pool, std::size_t on_offer);
  std::uint64_t new_seed() { return philox(stream_, ++seeds_)[0]; }

  [[nodiscard]] ProgressMeter& progress() const { return finder_.progress(); }
  [[nodiscard]] const PriceSettings& settings() const { return settings_; }
  [[nodiscard]] const Study& study() const { return grounds_.front().study(); }
  [[nodiscard]] System system() const { return grounds_.front().system(); }

 private:
  const PriceSettings& settings_;
  OddsFinder& finder_;
  std::vector<Battleground> grounds_;
  std::vector<std::string> names_;  // Of each ground's match-up.
  bool has_checked_room_ = false;
  Stream stream_;
  std::uint64_t pairs_ = 0;
  std::uint64_t seeds_ = 0;
};

/// A mean of scores that are each of other armies.
class ScoreTally {
 public:
  void add(double score) {
    ++count_;
    sum_ += score;
    squares_ += score * score;
  }
  /// Empty if it has none. Even scores that are all alike have an error.
  [[nodiscard]] std::optional<Estimate> mean() const;

 private:
  double count_ = 0;
  double sum_ = 0;
  double squares_ = 0;
};

}  // namespace sandtable::detail

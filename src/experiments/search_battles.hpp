#pragma once

#include <array>
#include <map>
#include <utility>

#include "base/race.hpp"
#include "experiments/odds_finder.hpp"

namespace sandtable::detail {

/// That side's own, of a score of side a.
inline double seen_by(Side side, double of_a) { return side == Side::a ? of_a : 1 - of_a; }

/// Side a's means over some battles.
struct Record {
  std::int64_t trials = 0;
  double score = 0;
  double lead = 0;  ///< The share that side b lost, less its own.
  double stalemates = 0;

  void add(const Distribution& result);

  /// Where one side always wins, losses still tell a near defeat from a rout.
  [[nodiscard]] Estimate merit(Side side, double weight_of_lead) const {
    return {seen_by(side, score + weight_of_lead * lead), sampled_score(score, trials).error};
  }
};

/// How many battles a candidate has fought in all, after each heat.
inline constexpr std::array<std::int64_t, 5> trials_by_heat{16, 64, 256, 1'024, 4'096};

constexpr std::int64_t trials_in_heat(std::size_t heat) {
  return trials_by_heat.at(heat) - (heat > 0 ? trials_by_heat.at(heat - 1) : 0);
}

/// The battles by which a search chooses among its `Key`s. All keys share their dice, which no
/// report uses, and none is fought twice.
template <class Key>
class SearchBattles {
 public:
  using BattleOf = std::function<SharedBattle(const Key&, std::size_t part)>;

  /// A key's trials are shared among `parts` battles, which are 1 or 64, and a short heat has the
  /// next few.
  SearchBattles(OddsFinder& finder, Stream stream, BattleOf battle_of, std::size_t parts = 1)
      : finder_(finder), stream_(stream), battle_of_(std::move(battle_of)), parts_(parts) {}

  /// It has no trials until the key is fought, and stays where it is.
  const Record& operator[](const Key& key) { return records_[key]; }

  /// Brings each to the end of that heat. No key comes twice.
  void play(std::span<const Key> keys, std::size_t heat) {
    for (std::size_t next = 0; next <= heat; ++next) {
      std::vector<std::pair<const Key*, Record*>> due;
      for (const Key& key : keys) {
        if (Record& record = records_[key]; record.trials < trials_by_heat.at(next))
          due.emplace_back(&key, &record);
      }
      fight(due, trials_in_heat(next), next);
    }
  }

  /// On dice that no heat has used, nor a call with another `occasion`. It keeps nothing.
  std::vector<Record> afresh(std::span<const Key> keys, std::int64_t trials,
                             std::uint64_t occasion = 0) {
    std::vector<Record> records(keys.size());
    std::vector<std::pair<const Key*, Record*>> due;
    for (std::size_t i = 0; i < keys.size(); ++i) due.emplace_back(&keys[i], &records[i]);
    fight(due, trials, trials_by_heat.size() + occasion);
    return records;
  }

  [[nodiscard]] std::int64_t battles() const { return battles_; }

 private:
  void fight(const std::vector<std::pair<const Key*, Record*>>& due, std::int64_t trials,
             std::uint64_t dice) {
    const std::size_t parts = std::min(parts_, static_cast<std::size_t>(trials));
    const std::size_t first = dice == 0 ? 0 : parts_ - parts;
    std::size_t taken = 0;
    finder_.try_out(
        due.size() * parts,
        [&](std::size_t i) {
          return Job{battle_of_(*due[i / parts].first, first + i % parts),
                     substream(search_dice_of(stream_, dice), i % parts)};
        },
        {Method::sample, trials / static_cast<std::int64_t>(parts)},
        [&](const Distribution& result) { due[taken++ / parts].second->add(result); });
    battles_ += trials * std::ssize(due);
  }

  OddsFinder& finder_;
  Stream stream_;
  BattleOf battle_of_;
  std::size_t parts_;
  std::map<Key, Record> records_;
  std::int64_t battles_ = 0;
};

}  // namespace sandtable::detail

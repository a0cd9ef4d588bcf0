#pragma once

#include <cstdint>
#include <functional>
#include <stdexcept>
#include <utility>
#include <vector>

#include "dice/trial_dice.hpp"
#include "engine/engagement.hpp"
#include "engine/kernel/kernel.hpp"
#include "rules/ending.hpp"
#include "sandtable/engine/distribution.hpp"

namespace sandtable::detail {

struct TrialRange {
  std::int64_t first = 0;  ///< For a duel, a multiple of `block_size`.
  std::int64_t count = 0;
};

/// With `earlier` ones added. Throws std::length_error if they are too many for a 32-bit machine.
inline std::size_t batches_in(TrialRange trials, std::int64_t batch_size, std::size_t earlier = 0) {
  const std::uint64_t count =
      earlier + static_cast<std::uint64_t>((trials.count + batch_size - 1) / batch_size);
  if (!std::in_range<std::size_t>(count)) throw std::length_error("too many batches to count");
  return static_cast<std::size_t>(count);
}

inline TrialRange batch_of(TrialRange trials, std::int64_t batch_size, std::size_t number) {
  const std::int64_t before = static_cast<std::int64_t>(number) * batch_size;
  return {trials.first + before, std::min(batch_size, trials.count - before)};
}

/// How many trials to give a thread at a time: enough that their flowchart and their merging cost a
/// few percent, and few enough that the threads finish together.
std::int64_t batch_size_for(const Engagement& engagement);

/// One d20 duel with a trial's dice, turn by turn.
Ending play_turn_by_turn(const d20::Duel& duel, Stream stream, std::uint64_t trial);

/// One personal combat with a trial's dice.
template <class Record>
std::pair<Side, Ending> play_personal(const personal::Duel& duel, Stream stream,
                                      std::uint64_t trial, Record record) {
  TrialDice<ScalarLanes> dice(stream, trial);
  const auto die = [&](int sides) {
    return static_cast<int>(dice.draw(static_cast<std::uint16_t>(sides))) + 1;
  };
  const Side leader = d20::leader_of(duel.first, die(2) == 2);
  return {leader, fight(duel, leader, die, record)};
}

/// Plays the trials of one match-up. Threads may share one.
class Sampler {
 public:
  using Visit = std::function<void(const TrialGroup&, const Endings&)>;

  Sampler(const Engagement& engagement, Stream stream, const Kernel& kernel);

  /// Hands `visit` every trial's ending, a group at a time and block after block.
  /// Of a battle's it gives only the outcome.
  void play(TrialRange trials, const Visit& visit) const;

  [[nodiscard]] Distribution tally(TrialRange trials) const;

  /// True for a d20 duel that is too large for a flowchart, and so is played turn by turn.
  [[nodiscard]] bool lacks_flowchart() const {
    return std::holds_alternative<d20::Duel>(prepared_);
  }

 private:
  struct Charted {
    d20::Flowcharts charts;
    BySide<FlowchartTables> tables;
    BySide<bool> fits_8_bits{};
  };

  /// What is worked out once for all the trials, for each kind of engagement.
  using Prepared = std::variant<Charted, d20::Duel, us3d6::Flowchart, personal::Duel, SharedBattle>;

  static Prepared prepare(const d20::Duel& duel);

  void play(const d20::Duel& duel, TrialRange trials, const Visit& visit) const;
  void play(const Charted& charted, TrialRange trials, const Visit& visit) const;
  void play(const us3d6::Flowchart& chart, TrialRange trials, const Visit& visit) const;
  void play(const personal::Duel& duel, TrialRange trials, const Visit& visit) const;
  void play(const SharedBattle& battle, TrialRange trials, const Visit& visit) const;

  [[nodiscard]] const Loops& loops(bool fits_8_bits) const {
    return fits_8_bits ? kernel_.for_8_bits : kernel_.for_any;
  }

  Stakes stakes_;
  Prepared prepared_;
  Stream stream_;
  const Kernel& kernel_;
};

}  // namespace sandtable::detail

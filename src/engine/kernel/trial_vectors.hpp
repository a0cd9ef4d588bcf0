#pragma once

#include <array>
#include <cstddef>

#include "dice/trial_dice.hpp"
#include "engine/kernel/kernel.hpp"

namespace sandtable::detail {

/// A group's trials, as many to a vector as fit.
///
/// The kernels take every live vector through one step before any takes the next. The vectors do
/// not wait on each other, so the processor overlaps them, and each step's numbers are loaded only
/// once.
template <class Lanes, class TrialVector>
class TrialVectors {
 public:
  using Number = typename Lanes::Number;

  /// `begin(vector, in_group)` sets up a vector, given the lanes that hold a trial.
  template <class Begin>
  SANDTABLE_INLINE TrialVectors(const TrialGroup& group, Begin begin)
      : size_(static_cast<std::size_t>(group.size + Lanes::width - 1) / Lanes::width),
        live_count_(size_) {
    const Number lane = Lanes::numbered();
    for (std::size_t i = 0; i < size_; ++i) {
      const std::size_t first = i * Lanes::width;
      vectors_[i].dice.seed(group.stream, group.first_trial, &group.offsets[first]);
      begin(vectors_[i], lane < static_cast<std::int16_t>(group.size - static_cast<int>(first)));
      live_[i] = &vectors_[i];
    }
  }

  [[nodiscard]] SANDTABLE_INLINE bool has_live_vectors() const { return live_count_ > 0; }

  template <class Play>
  SANDTABLE_INLINE void for_live(Play play) {
    for (std::size_t i = 0; i < live_count_; ++i) play(*live_[i]);
  }

  /// Keeps the vectors for which `play` returns some lane that fights on.
  template <class Play>
  SANDTABLE_INLINE void sift(Play play) {
    // In one loop, each vector would wait to learn where the one before it went.
    const std::size_t count = live_count_;
    for (std::size_t i = 0; i < count; ++i) fights_on_[i] = Lanes::any(play(*live_[i]));
    std::size_t kept = 0;
    for (std::size_t i = 0; i < count; ++i) {
      live_[kept] = live_[i];
      kept += fights_on_[i] ? 1U : 0U;
    }
    live_count_ = kept;
  }

  struct Result {
    Number a_left, b_left, rounds, outcome;
  };

  template <class Read>
  SANDTABLE_INLINE void report(Endings& endings, Read read) const {
    for (std::size_t i = 0; i < size_; ++i) {
      const Result result = read(vectors_[i]);
      const std::size_t first = i * Lanes::width;
      Lanes::store(result.a_left, &endings.left[Side::a][first]);
      Lanes::store(result.b_left, &endings.left[Side::b][first]);
      Lanes::store(result.rounds, &endings.rounds[first]);
      Lanes::store(result.outcome, &endings.outcome[first]);
    }
  }

 private:
  static constexpr std::size_t capacity = block_size / Lanes::width;

  std::array<TrialVector, capacity> vectors_;
  std::array<TrialVector*, capacity> live_;
  std::array<bool, capacity> fights_on_;
  std::size_t size_;
  std::size_t live_count_;
};

}  // namespace sandtable::detail

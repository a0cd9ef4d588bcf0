#pragma once

#include <array>
#include <cstddef>
#include <type_traits>

#include "dice/trial_dice.hpp"
#include "engine/kernel/packed_vectors.hpp"
#include "engine/kernel/sifted_vectors.hpp"

namespace sandtable::detail {

/// Gives the dice the group's trials, in order. A third of a duel is spent here, and when it is
/// inlined, the compiler may put its instructions in an order that takes half as long again.
template <class Lanes>
[[gnu::noinline, gnu::flatten]] static void seed_each(TrialDice<Lanes>* const* dice,
                                                      std::size_t count, const TrialGroup& group) {
  const Stream stream = group.stream;
  const std::uint64_t first_trial = group.first_trial;
  for (std::size_t i = 0; i < count; ++i)
    dice[i]->seed(stream, first_trial, &group.offsets[i * Lanes::width]);
}

/// A group's trials, as many to a vector as fit.
///
/// The kernels take every live vector through one step before any takes the next. The vectors do
/// not wait on each other, so the processor overlaps them, and each step's numbers are loaded only
/// once. A `TrialVector` has its `dice`, room for what it has `rolled`, and its state `now`: a
/// number for each side, and two more.
template <class Lanes, class TrialVector>
class TrialVectors {
 public:
  using Number = typename Lanes::Number;

  /// `begin(vector, in_group)` sets up a vector, given the lanes that hold a trial.
  template <class Begin>
  SANDTABLE_INLINE TrialVectors(const TrialGroup& group, Begin begin)
      : size_(static_cast<std::size_t>(group.size + Lanes::width - 1) / Lanes::width),
        live_({vectors_.data(), size_}) {
    seed(group);
    const Number lane = Lanes::numbered();
    for (std::size_t i = 0; i < size_; ++i) {
      const int left = lower(group.size - static_cast<int>(i) * Lanes::width, Lanes::width);
      begin(vectors_[i], lane < all<Number>(static_cast<std::int16_t>(left)));
    }
  }

  [[nodiscard]] SANDTABLE_INLINE bool go_on() const { return live_.go_on(); }

  SANDTABLE_INLINE void for_live(auto play) { live_.for_each(play); }

  /// `play(vector)` returns a number that is negative in the lanes whose trial is over.
  SANDTABLE_INLINE void sift(auto play) { live_.sift(play); }

  /// The same for `play(vector, roll(vector))`.
  template <class Roll, class Play>
  SANDTABLE_INLINE void sift(Roll roll, Play play) {
    // One loop is quicker only with the 32 registers of AVX-512.
    if constexpr (sizeof(Number) == 64) {
      sift([&](TrialVector & vector)
               __attribute__((always_inline)) { return play(vector, roll(vector)); });
    } else {
      for_live([&](TrialVector & vector)
                   __attribute__((always_inline)) { vector.rolled = roll(vector); });
      sift([&](TrialVector & vector)
               __attribute__((always_inline)) { return play(vector, vector.rolled); });
    }
  }

  /// `going(vector)` is negative where a trial is over. Only `dice` and `now` outlast this.
  SANDTABLE_INLINE void pack_if_sparse(auto going) {
    if constexpr (Lanes::can_pack) live_.pack_if_sparse(going);
  }

  struct Result {
    Number a_left, b_left, rounds, outcome;
  };

  template <class Read>
  SANDTABLE_INLINE void report(Endings& endings, Read read) {
    if constexpr (Lanes::can_pack) live_.finish();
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
  SANDTABLE_INLINE void seed(const TrialGroup& group) {
    using Seeded = std::conditional_t<has_byte_lanes<Number>, VectorLanes, Lanes>;
    std::array<TrialDice<Seeded>*, block_size / Seeded::width> dice{};
    std::size_t count = 0;
    for (std::size_t i = 0; i < size_; ++i) {
      if constexpr (has_byte_lanes<Number>) {
        for (TrialDice<Seeded>& half : vectors_[i].dice.halves()) dice[count++] = &half;
      } else {
        dice[count++] = &vectors_[i].dice;
      }
    }
    seed_each(dice.data(), count, group);
  }

  std::array<TrialVector, block_size / Lanes::width> vectors_;
  std::size_t size_;
  std::conditional_t<Lanes::can_pack, PackedVectors<Lanes, TrialVector>,
                     SiftedVectors<Lanes, TrialVector>>
      live_;
};

}  // namespace sandtable::detail

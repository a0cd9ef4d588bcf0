#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

#include "dice/generators.hpp"

namespace sandtable::detail {

/// The dice of `Lanes::width` trials, each of which has a generator of its own.
///
/// `draw(n)` takes one 32-bit word from each and scales it to a number below n. It never rejects a
/// word, so that every lane stays in step with the scalar code.
template <class Lanes>
class TrialDice {
 public:
  using Draw = typename Lanes::Unsigned;

  /// Lane i plays trial `first + offsets[i]`.
  SANDTABLE_INLINE void seed(Stream stream, std::uint64_t first, const std::uint16_t* offsets) {
    Words both;
    std::memcpy(&both, offsets, sizeof both);
    low_ = philox_counter<Words>(stream, first, both & 0xFFFF);
    high_ = philox_counter<Words>(stream, first, both >> 16);
    run_philox<Lanes>(stream.seed, low_, high_);
  }

  SANDTABLE_INLINE Draw draw(std::uint16_t outcomes) {
    // The larger factor leaves the same number in the upper half of the word.
    return Lanes::alternating(
        std::bit_cast<Draw>(Lanes::multiply(low_.next(), outcomes).high),
        std::bit_cast<Draw>(Lanes::multiply(high_.next(), std::uint32_t{outcomes} << 16).high));
  }

  /// Undoes the draws since `before`, in the lanes of the mask.
  SANDTABLE_INLINE void go_back_where(typename Lanes::Number mask, const TrialDice& before) {
    const auto go_back = [](Xoshiro<Words> & now, const Xoshiro<Words>& then, Words half)
        __attribute__((always_inline)) {
      const auto where = half != 0;
      now = {where ? then.s0 : now.s0, where ? then.s1 : now.s1, where ? then.s2 : now.s2,
             where ? then.s3 : now.s3};
    };
    go_back(low_, before.low_, std::bit_cast<Words>(mask) & 0xFFFF);
    go_back(high_, before.high_, std::bit_cast<Words>(mask) >> 16);
  }

  /// The nth word of the generators' state, for the even lanes or the odd ones.
  SANDTABLE_INLINE auto& word(std::size_t part, std::size_t nth) {
    auto& [s0, s1, s2, s3] = part == 0 ? low_ : high_;
    return *std::array{&s0, &s1, &s2, &s3}[nth];
  }

 private:
  using Words = typename Lanes::Words;

  // A word is as wide as two lanes, so these serve the lanes in its low and its high half.
  Xoshiro<Words> low_;
  Xoshiro<Words> high_;
};

template <>
class TrialDice<ScalarLanes> {
 public:
  using Draw = std::uint32_t;

  TrialDice() = default;
  SANDTABLE_INLINE TrialDice(Stream stream, std::uint64_t trial)
      : generator_(seed_by_philox(stream, trial)) {}

  void seed(Stream stream, std::uint64_t first, const std::uint16_t* offset) {
    *this = TrialDice(stream, first + *offset);
  }

  SANDTABLE_INLINE Draw draw(std::uint16_t outcomes) {
    return ScalarLanes::multiply(generator_.next(), outcomes).high;
  }

  int roll_die(int sides) { return static_cast<int>(draw(static_cast<std::uint16_t>(sides))) + 1; }

 private:
  Xoshiro<std::uint32_t> generator_;
};

}  // namespace sandtable::detail

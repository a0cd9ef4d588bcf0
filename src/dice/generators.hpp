#pragma once

#include <cstdint>

#include "dice/lanes.hpp"
#include "dice/stream.hpp"

namespace sandtable::detail {

/// xoshiro128++ (Blackman and Vigna), over one 32-bit word or a vector of them.
template <class Word>
struct Xoshiro {
  Word s0, s1, s2, s3;

  SANDTABLE_INLINE Word next() {
    const Word result = rotate(s0 + s3, 7) + s0;
    const Word shifted = s1 << 9;
    s2 ^= s0;
    s3 ^= s1;
    s1 ^= s2;
    s0 ^= s3;
    s2 ^= shifted;
    s3 = rotate(s3, 11);
    return result;
  }

  SANDTABLE_INLINE static Word rotate(Word word, int bits) {
    return (word << bits) | (word >> (32 - bits));
  }
};

/// Philox's counter for `first + offset`. No offset may carry into the upper half of `first`.
template <class Words>
SANDTABLE_INLINE Xoshiro<Words> philox_counter(Stream stream, std::uint64_t first, Words offsets) {
  return {offsets + static_cast<std::uint32_t>(first),
          Words{} + static_cast<std::uint32_t>(first >> 32),
          Words{} + static_cast<std::uint32_t>(stream.label),
          Words{} + static_cast<std::uint32_t>(stream.label >> 32)};
}

/// Turns counters into the states of generators. Their rounds go side by side, as each round has to
/// wait for the last.
template <class Lanes, class... Blocks>
SANDTABLE_INLINE void run_philox(std::uint64_t seed, Blocks&... blocks) {
  using Words = typename Lanes::Words;
  auto key0 = static_cast<std::uint32_t>(seed);
  auto key1 = static_cast<std::uint32_t>(seed >> 32);
  const auto mix = [&](Xoshiro<Words> & block, bool varies) __attribute__((always_inline)) {
    constexpr std::uint32_t factor0 = 0xD251'1F53;
    constexpr std::uint32_t factor2 = 0xCD9E'8D57;
    const auto multiply = [](Words words, std::uint32_t factor) __attribute__((always_inline)) {
      if constexpr (Lanes::can_cross)
        return Lanes::multiply_crossed(words, factor);
      else
        return Lanes::multiply(words, factor);
    };
    // A round may cross its high words, and so they meet the last round's low words in the same
    // order. The keys go in first, while the products are awaited, but the first rounds are partly
    // the same for all trials, and are left for the compiler to hoist.
    const auto [high0, low0] = multiply(block.s0, factor0);
    const auto [high2, low2] = multiply(block.s2, factor2);
    const auto keyed = [&](Words words) __attribute__((always_inline)) {
      if constexpr (Lanes::can_cross) words = varies ? Lanes::settled(words) : words;
      return words;
    };
    block = {high2 ^ keyed(block.s1 ^ key0), low2, high0 ^ keyed(block.s3 ^ key1), low0};
  };
#ifndef __CUDACC__
#pragma GCC unroll 10
#endif
  for (int round = 0; round < 10; ++round) {
    (mix(blocks, round > 1), ...);
    key0 += 0x9E37'79B9;
    key1 += 0xBB67'AE85;
  }
  if constexpr (Lanes::can_cross)
    ((blocks.s1 = Lanes::crossed(blocks.s1), blocks.s3 = Lanes::crossed(blocks.s3)), ...);
}

/// `philox(stream, index)`, as the state of a generator.
SANDTABLE_INLINE Xoshiro<std::uint32_t> seed_by_philox(Stream stream, std::uint64_t index) {
  Xoshiro<std::uint32_t> block = philox_counter(stream, index, 0U);
  run_philox<ScalarLanes>(stream.seed, block);
  return block;
}

}  // namespace sandtable::detail

#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include "dice/faces.hpp"
#include "dice/trial_dice.hpp"

// Most duels have only small numbers, and with lanes of 8 bits a vector holds twice as many.
// It takes AVX2: narrower vectors cannot be packed, and would wait longer for their longest duel.

namespace sandtable::detail {

#if defined(__AVX2__)

#if defined(__AVX512BW__)
inline namespace avx512 {
#else
inline namespace avx2 {
#endif

/// A draw needs 16 bits, so those of the even lanes and of the odd ones have a vector each.
struct TwinDraw {
  VectorLanes::Unsigned even, odd;

  SANDTABLE_INLINE TwinDraw operator+(const TwinDraw& y) const {
    return {even + y.even, odd + y.odd};
  }
  SANDTABLE_INLINE TwinDraw operator-(const TwinDraw& y) const {
    return {even - y.even, odd - y.odd};
  }
  SANDTABLE_INLINE TwinDraw operator*(std::uint16_t y) const { return {even * y, odd * y}; }
  SANDTABLE_INLINE TwinDraw operator/(std::uint16_t y) const { return {even / y, odd / y}; }
};

SANDTABLE_INLINE TwinDraw multiply_high(const TwinDraw& draw, std::uint16_t factor) {
  return {detail::multiply_high(draw.even, factor), detail::multiply_high(draw.odd, factor)};
}

template <class N>
SANDTABLE_INLINE N face_of(const TwinDraw& digit) {
  return std::bit_cast<N>(digit.even | digit.odd << 8) + 1;
}

/// The trials of two `VectorLanes`: the first one's in the even lanes, and the other's in the odd.
struct ByteLanes {
  static constexpr int width = vector_bytes;
  static constexpr bool can_pack = true;
  using Bytes = std::int8_t __attribute__((vector_size(vector_bytes)));
  /// A mask must be a number too, and Clang's has plain `char` for its lanes.
  using Number = Mask<Bytes>;
  static_assert(std::is_signed_v<std::remove_cvref_t<decltype(Number{}[0])>>);
  using Words = VectorLanes::Words;

  /// Each lane's place among the vector's trials.
  SANDTABLE_INLINE static Number numbered() {
    const Wide lanes = VectorLanes::numbered();
    return (Number)(lanes | (lanes + width / 2) << 8);
  }

  /// In the order of the trials.
  SANDTABLE_INLINE static void store(Number number, std::int16_t* to) {
    VectorLanes::store((Wide)((Unsigned)number << 8) >> 8, to);
    VectorLanes::store((Wide)number >> 8, to + width / 2);
  }

  template <int Size>
    requires(Size == 16)
  SANDTABLE_INLINE static Number look_up(const std::int8_t* table, Number index) {
    __m128i bytes;
    std::memcpy(&bytes, table, sizeof bytes);
#if defined(__AVX512BW__)
    return (Number)_mm512_shuffle_epi8(_mm512_maskz_broadcast_i32x4(0xFFFF, bytes), (__m512i)index);
#else
    return (Number)_mm256_shuffle_epi8(_mm256_broadcastsi128_si256(bytes), (__m256i)index);
#endif
  }

  SANDTABLE_INLINE static std::array<Words, 4> transposed(std::array<Words, 4> vectors) {
    const auto [w, x, y, z] = vectors;
    const auto evens = [](Words low, Words high) __attribute__((always_inline)) {
      return (Words)(((Unsigned)low & 0xFF) | (Unsigned)high << 8);
    };
    const auto odds = [](Words low, Words high) __attribute__((always_inline)) {
      return (Words)((Unsigned)low >> 8 | ((Unsigned)high & 0xFF00));
    };
    const auto [first, third] = VectorLanes::transposed({evens(w, x), evens(y, z)});
    const auto [second, fourth] = VectorLanes::transposed({odds(w, x), odds(y, z)});
    return {first, second, third, fourth};
  }

  SANDTABLE_INLINE static unsigned count_negative(Number number) {
#if defined(__AVX512BW__)
    const std::uint64_t signs = _mm512_movepi8_mask((__m512i)number);
#else
    const auto signs = static_cast<unsigned>(_mm256_movemask_epi8((__m256i)number));
#endif
    return static_cast<unsigned>(__builtin_popcountll(signs));
  }

 private:
  using Wide = VectorLanes::Number;
  using Unsigned = VectorLanes::Unsigned;
};

}  // inline namespace

template <>
class TrialDice<ByteLanes> {
 public:
  using Draw = TwinDraw;

  /// Those of the even lanes, and of the odd ones. Each is seeded by itself.
  SANDTABLE_INLINE auto& halves() { return halves_; }

  SANDTABLE_INLINE Draw draw(std::uint16_t outcomes) {
    return {halves_[0].draw(outcomes), halves_[1].draw(outcomes)};
  }

  SANDTABLE_INLINE auto& word(std::size_t part, std::size_t nth) {
    return halves_[part % 2].word(part / 2, nth);
  }

 private:
  std::array<TrialDice<VectorLanes>, 2> halves_;
};

template <class Lanes>
using Narrowest = std::conditional_t<Lanes::width == 1, Lanes, ByteLanes>;

#else

template <class Lanes>
using Narrowest = Lanes;

#endif

}  // namespace sandtable::detail

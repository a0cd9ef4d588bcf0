#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>
#include <utility>

#if defined(__SSE2__) && !defined(__CUDACC__)
#include <immintrin.h>
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#endif

// A lane holds one trial's copy of a number. The rules are templates over that number: an `int` for
// one trial, or a GCC vector for many. Both take the same operators, `?:` included.

/// Keeps a function out of the symbol table, where the linker could hand its AVX-512 copy to code
/// that runs on any processor.
#ifdef __CUDACC__
#define SANDTABLE_INLINE __host__ __device__ __forceinline__
#else
#define SANDTABLE_INLINE [[gnu::always_inline]] inline
#endif

namespace sandtable::detail {

/// What a comparison of two `N` gives: a `bool`, or a vector of them.
template <class N>
using Mask = decltype(N{} == N{});

/// Whether `N` is a vector with lanes of 8 bits.
template <class N>
concept has_byte_lanes = sizeof(N{}[0]) == 1;

/// `value` in every lane, which it must fit.
template <class N>
SANDTABLE_INLINE N all(std::int16_t value) {
  if constexpr (has_byte_lanes<N>)
    return N{} + static_cast<std::int8_t>(value);
  else
    return N{} + value;
}

template <class N>
  requires(!std::is_same_v<N, std::int16_t>)
SANDTABLE_INLINE N all(N lanes) {
  return lanes;
}

/// False only if it is known at no cost that no lane holds.
template <class Condition>
SANDTABLE_INLINE bool maybe(Condition condition) {
  if constexpr (std::is_same_v<Condition, bool>)
    return condition;
  else
    return true;
}

template <class N>
SANDTABLE_INLINE N higher(N x, N y) {
  return x > y ? x : y;
}

template <class N>
SANDTABLE_INLINE N lower(N x, N y) {
  return x < y ? x : y;
}

/// Calls `visit(i)` for each i below `Count`, with no loop.
template <std::size_t Count>
SANDTABLE_INLINE void unrolled(auto visit) {
  [&]<std::size_t... I>(std::index_sequence<I...>) __attribute__((always_inline)) {
    (visit(I), ...);
  }
  (std::make_index_sequence<Count>());
}

/// The halves of a 64-bit product.
template <class Words>
struct Product {
  Words high, low;
};

/// One trial at a time.
struct ScalarLanes {
  static constexpr int width = 1;
  static constexpr bool has_look_up = false;
  static constexpr bool has_byte_look_up = false;
  static constexpr bool can_pack = false;
  static constexpr bool can_cross = false;
  using Number = int;
  using Words = std::uint32_t;

  SANDTABLE_INLINE static Number numbered() { return 0; }
  SANDTABLE_INLINE static bool any(bool mask) { return mask; }
  SANDTABLE_INLINE static void store(Number number, std::int16_t* to) {
    *to = static_cast<std::int16_t>(number);
  }
  SANDTABLE_INLINE static Product<Words> multiply(Words word, std::uint32_t factor) {
    const std::uint64_t product = std::uint64_t{word} * factor;
    return {static_cast<Words>(product >> 32), static_cast<Words>(product)};
  }
};

#ifndef __CUDACC__

// Each instruction set has a namespace, since its VectorLanes is a different type.
#if defined(__AVX512BW__)
inline namespace avx512 {
inline constexpr int vector_bytes = 64;
#elif defined(__AVX2__)
inline namespace avx2 {
inline constexpr int vector_bytes = 32;
#else
inline namespace portable {
inline constexpr int vector_bytes = 16;
#endif

/// As many trials as fit the widest vector that the including file is compiled for.
struct VectorLanes {
  static constexpr int width = vector_bytes / 2;
  using Number = std::int16_t __attribute__((vector_size(vector_bytes)));
  using Unsigned = std::uint16_t __attribute__((vector_size(vector_bytes)));
  using Words = std::uint32_t __attribute__((vector_size(vector_bytes)));
  using Pairs = std::uint64_t __attribute__((vector_size(vector_bytes)));

  /// 0, 1, 2 and so on.
  SANDTABLE_INLINE static Number numbered() {
    Number lanes{};
    for (std::int16_t lane = 0; lane < width; ++lane) lanes[lane] = lane;
    return lanes;
  }

  SANDTABLE_INLINE static void store(Number number, std::int16_t* to) {
    std::memcpy(to, &number, sizeof number);
  }

  // The operations that vector types lack.

  static constexpr bool has_look_up = vector_bytes == 64;
  static constexpr bool has_byte_look_up = vector_bytes == 32;
  static constexpr bool can_pack = vector_bytes >= 32;
  static constexpr bool can_cross = vector_bytes == 32;

#if defined(__AVX512BW__)
  /// `table[index]` in each lane, for a table of one or two vectors.
  template <int Size>
    requires(Size == width || Size == 2 * width)
  SANDTABLE_INLINE static Number look_up(const std::int16_t* table, Number index) {
    const __m512i first = _mm512_loadu_si512(table);
    if constexpr (Size == width) return (Number)_mm512_permutexvar_epi16((__m512i)index, first);
    return (Number)_mm512_permutex2var_epi16(first, (__m512i)index,
                                             _mm512_loadu_si512(table + width));
  }
#elif defined(__AVX2__)
  /// The same for a table of bytes.
  template <int Size>
    requires(Size == 16)
  SANDTABLE_INLINE static Number look_up(const std::int8_t* table, Number index) {
    __m128i bytes;
    std::memcpy(&bytes, table, sizeof bytes);
    return (Number)_mm256_shuffle_epi8(_mm256_broadcastsi128_si256(bytes), (__m256i)(index << 8)) >>
           8;
  }
#endif

  /// A vector whose nth 128 bits come from `address_of(n)`.
  SANDTABLE_INLINE static Number load_parts(auto address_of) {
    const auto part = [&](std::size_t nth) __attribute__((always_inline)) {
      std::int16_t lanes __attribute__((vector_size(16)));
      std::memcpy(&lanes, address_of(nth), sizeof lanes);
      return lanes;
    };
#if defined(__AVX512BW__)
    __m512i whole = _mm512_zextsi128_si512((__m128i)part(0));
    whole = _mm512_inserti32x4(whole, (__m128i)part(1), 1);
    whole = _mm512_inserti32x4(whole, (__m128i)part(2), 2);
    return (Number)_mm512_inserti32x4(whole, (__m128i)part(3), 3);
#elif defined(__AVX2__)
    return (Number)_mm256_set_m128i((__m128i)part(1), (__m128i)part(0));
#else
    return part(0);
#endif
  }

  /// Within each 128 bits, the lanes of the first or second half of `x` and `y` in turn.
  template <int Half>
  SANDTABLE_INLINE static Number interleave(Number x, Number y) {
    return [&]<int... Lane>(std::integer_sequence<int, Lane...>) __attribute__((always_inline)) {
      return __builtin_shufflevector(
          x, y, (Lane % 2 * width + Lane / 8 * 8 + Half * 4 + Lane % 8 / 2)...);
    }
    (std::make_integer_sequence<int, width>());
  }

  /// The even lanes of `x`, and the odd ones of `y`.
  template <class Vector>
  SANDTABLE_INLINE static Vector alternating(Vector x, Vector y) {
    constexpr int lanes = sizeof x / sizeof x[0];
    return [&]<int... Lane>(std::integer_sequence<int, Lane...>) __attribute__((always_inline)) {
#if defined(__SSE2__) && !defined(__SSE4_1__)
      // With no instruction to blend, a shuffle would move one lane at a time.
      const auto is_odd = (Vector)(Vector{Lane % 2 ...} != 0);
      return (x & ~is_odd) | (y & is_odd);
#else
      return __builtin_shufflevector(x, y, (Lane % 2 * lanes + Lane)...);
#endif
    }
    (std::make_integer_sequence<int, lanes>());
  }

  /// Within each word, the nth lane of the mth vector changes place with the mth of the nth.
  SANDTABLE_INLINE static std::array<Words, 2> transposed(std::array<Words, 2> vectors) {
    const auto [x, y] = vectors;
    return {(Words)alternating((Number)x, (Number)(y << 16)),
            (Words)alternating((Number)(x >> 16), (Number)y)};
  }

  SANDTABLE_INLINE static bool any(Number mask) {
#if defined(__AVX512BW__)
    return _mm512_movepi16_mask((__m512i)mask) != 0;
#elif defined(__AVX2__)
    return _mm256_movemask_epi8((__m256i)mask) != 0;
#elif defined(__wasm_simd128__)
    return wasm_v128_any_true((v128_t)mask);
#else
    return (((Pairs)mask)[0] | ((Pairs)mask)[1]) != 0;
#endif
  }

#if defined(__AVX2__)
  SANDTABLE_INLINE static unsigned count_negative(Number number) {
#if defined(__AVX512BW__)
    const unsigned signs = _mm512_movepi16_mask((__m512i)number);
#else
    const unsigned signs =
        static_cast<unsigned>(_mm256_movemask_epi8((__m256i)number)) & 0xAAAA'AAAA;
#endif
    return static_cast<unsigned>(__builtin_popcount(signs));
  }
#endif

  /// The 64-bit product of each pair's low word and `factor`.
  SANDTABLE_INLINE static Pairs multiply_low_words(Pairs pairs, std::uint32_t factor) {
    const Pairs factors = Pairs{} + factor;
#if defined(__AVX512BW__)
    return (Pairs)_mm512_maskz_mul_epu32(0xFF, (__m512i)pairs, (__m512i)factors);
#elif defined(__AVX2__)
    return (Pairs)_mm256_mul_epu32((__m256i)pairs, (__m256i)factors);
#elif defined(__SSE2__)
    return (Pairs)_mm_mul_epu32((__m128i)pairs, (__m128i)factors);
#else
    return (pairs & 0xFFFF'FFFF) * factors;
#endif
  }

  SANDTABLE_INLINE static Product<Words> multiply(Words words, std::uint32_t factor) {
#if defined(__wasm_simd128__)
    const auto factors = (v128_t)(Words{} + factor);
    const auto first = (Words)wasm_u64x2_extmul_low_u32x4((v128_t)words, factors);
    const auto last = (Words)wasm_u64x2_extmul_high_u32x4((v128_t)words, factors);
    return {__builtin_shufflevector(first, last, 1, 3, 5, 7), words * factor};
#endif
    const Pairs even = multiply_low_words((Pairs)words, factor);
#if defined(__AVX512BW__)
    // Shuffles, since on Intel's processors shifts take the multiplier's port.
    const auto swapped = [](auto into, __mmask16 mask, auto from) __attribute__((always_inline)) {
      return (Words)_mm512_mask_shuffle_epi32((__m512i)into, mask, (__m512i)from, _MM_PERM_CDAB);
    };
    const Pairs odd = multiply_low_words((Pairs)swapped(words, 0xFFFF, words), factor);
    return {swapped(odd, 0x5555, even), swapped(even, 0xAAAA, odd)};
#else
    const Pairs odd = multiply_low_words((Pairs)words >> 32, factor);
    return {alternating((Words)(even >> 32), (Words)odd), words * factor};
#endif
  }

#if defined(__AVX2__) && !defined(__AVX512BW__)
  /// With the middle two of each four words swapped.
  SANDTABLE_INLINE static Words crossed(Words words) {
    return __builtin_shufflevector(words, words, 0, 2, 1, 3, 4, 6, 5, 7);
  }

  /// As `multiply`, in one step fewer, since its high words are left crossed.
  SANDTABLE_INLINE static Product<Words> multiply_crossed(Words words, std::uint32_t factor) {
    const Pairs even = multiply_low_words((Pairs)words, factor);
    const Pairs odd = multiply_low_words((Pairs)words >> 32, factor);
    return {(Words)_mm256_shuffle_ps((__m256)even, (__m256)odd, 0xDD), words * factor};
  }

  /// Keeps the compiler from merging the work on these words with what follows.
  SANDTABLE_INLINE static Words settled(Words words) {
    asm("" : "+x"(words));
    return words;
  }
#endif
};

}  // inline namespace
#endif

#if defined(__SSE2__) && !defined(__CUDACC__)
/// The upper 16 bits of each lane's product.
SANDTABLE_INLINE VectorLanes::Unsigned multiply_high(VectorLanes::Unsigned number,
                                                     std::uint16_t factor) {
  using Unsigned = VectorLanes::Unsigned;
  const Unsigned factors = Unsigned{} + factor;
#if defined(__AVX512BW__)
  return (Unsigned)_mm512_mulhi_epu16((__m512i)number, (__m512i)factors);
#elif defined(__AVX2__)
  return (Unsigned)_mm256_mulhi_epu16((__m256i)number, (__m256i)factors);
#else
  return (Unsigned)_mm_mulhi_epu16((__m128i)number, (__m128i)factors);
#endif
}
#endif

template <class Draw>
concept has_multiply_high = requires(Draw draw) { multiply_high(draw, std::uint16_t{}); };

}  // namespace sandtable::detail

#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "dice/lanes.hpp"

// All the dice of one step come from one draw: they are its digits, in base 20 or base 6.

namespace sandtable::detail {

template <class Draw>
struct Divided {
  Draw quotient, remainder;
};

/// For a number below `Limit`. A compiler knows of no limit and takes more steps, and for
/// WebAssembly it divides a vector one lane at a time.
template <std::uint16_t Divisor, unsigned Limit, class Draw>
SANDTABLE_INLINE Divided<Draw> divide(Draw number) {
  if constexpr (has_multiply_high<Draw>) {
    // The product's upper half is the quotient, and its lower half the fraction that is left.
    constexpr std::uint16_t inverse = 0x10000 / Divisor + 1;
    static_assert(Limit * (inverse * Divisor - 0x10000) < 0x10000);
    return {multiply_high(number, inverse), multiply_high(number * inverse, Divisor)};
  } else {
    // The whole product fits 16 bits.
    constexpr int twos = std::countr_zero(Divisor);
    constexpr unsigned odd = Divisor >> twos;
    constexpr unsigned most = (Limit - 1) >> twos;
    constexpr int shift = std::bit_width(0xFFFF / most * odd) - 1;
    constexpr std::uint16_t factor = (1U << shift) / odd + 1;
    static_assert(most * factor <= 0xFFFF && most * (factor * odd - (1U << shift)) < (1U << shift));
    const Draw quotient = (number >> twos) * factor >> shift;
    return {quotient, number - quotient * Divisor};
  }
}

template <class N, class Draw>
SANDTABLE_INLINE N face_of(Draw digit) {
  return std::bit_cast<N>(digit + 1);
}

/// Three d20, rolled for every blow whether it needs them or not.
template <class N>
struct D20Faces {
  N attack;
  N morale;
  N advantage;  ///< The second attack die.
};

inline constexpr std::uint16_t d20_outcomes = 20 * 20 * 20;

template <class N, class Draw>
SANDTABLE_INLINE D20Faces<N> d20_faces(Draw draw) {
  // 16 bits hold no inverse of 400 that is near enough, and no whole product for 8,000 / 20.
  if constexpr (has_multiply_high<Draw>) {
    const auto [first_two, third] = divide<20, d20_outcomes>(draw);
    const auto [first, second] = divide<20, 400>(first_two);
    return {face_of<N>(first), face_of<N>(second), face_of<N>(third)};
  } else {
    const auto [first, last_two] = divide<400, d20_outcomes>(draw);
    const auto [second, third] = divide<20, 400>(last_two);
    return {face_of<N>(first), face_of<N>(second), face_of<N>(third)};
  }
}

/// A word scaled to this gives the same first two dice, for a blow that needs no third.
inline constexpr std::uint16_t two_d20_outcomes = 20 * 20;

template <class N, class Draw>
SANDTABLE_INLINE D20Faces<N> two_d20_faces(Draw draw) {
  const auto [first, second] = divide<20, two_d20_outcomes>(draw);
  return {face_of<N>(first), face_of<N>(second), N{}};
}

template <class N>
struct ThreeD6 {
  N first, second, third;

  [[nodiscard]] SANDTABLE_INLINE N total() const { return first + second + third; }
};

/// Both sides' dice for one 3d6 round.
template <class N>
struct D6Faces {
  ThreeD6<N> a, b;
};

inline constexpr std::uint16_t d6_outcomes = 216 * 216;

template <class N, class Draw>
SANDTABLE_INLINE ThreeD6<N> three_d6(Draw below_216) {
  const auto [first_two, third] = divide<6, 216>(below_216);
  const auto [first, second] = divide<6, 36>(first_two);
  return {face_of<N>(first), face_of<N>(second), face_of<N>(third)};
}

/// `three_d6(below_216).total()`, in fewer steps.
template <class N, class Draw>
SANDTABLE_INLINE N three_d6_total(Draw below_216) {
  const Draw carried = divide<36, 216>(below_216).quotient + divide<6, 216>(below_216).quotient;
  return face_of<N>(below_216 - carried * 5) + 2;
}

/// Side a's part of a draw of `d6_outcomes`, and side b's.
template <class Draw>
SANDTABLE_INLINE Divided<Draw> split_by_side(Draw draw) {
#ifdef __wasm_simd128__
  const Draw rough = (draw >> 7) * 151 >> 8;  // At most 2 short.
  const Draw a = rough + divide<216, 3 * 216>(draw - rough * 216).quotient;
#else
  const Draw a = draw / 216;
#endif
  return {a, draw - a * 216};
}

template <class N, class Draw>
SANDTABLE_INLINE D6Faces<N> d6_faces(Draw draw) {
  const auto [a, b] = split_by_side(draw);
  return {three_d6<N>(a), three_d6<N>(b)};
}

}  // namespace sandtable::detail

#pragma once

#include <bit>
#include <cstdint>

#include "dice/lanes.hpp"

// All the dice of one step come from one draw: they are its digits, in base 20 or base 6.

namespace sandtable::detail {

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
  const Draw first = draw / 400;
  const Draw first_two = draw / 20;
  return {std::bit_cast<N>(first + 1), std::bit_cast<N>(first_two - first * 20 + 1),
          std::bit_cast<N>(draw - first_two * 20 + 1)};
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
  const Draw first = below_216 / 36;
  const Draw first_two = below_216 / 6;
  return {std::bit_cast<N>(first + 1), std::bit_cast<N>(first_two - first * 6 + 1),
          std::bit_cast<N>(below_216 - first_two * 6 + 1)};
}

template <class N, class Draw>
SANDTABLE_INLINE D6Faces<N> d6_faces(Draw draw) {
  const Draw a = draw / 216;
  return {three_d6<N>(a), three_d6<N>(draw - a * 216)};
}

}  // namespace sandtable::detail

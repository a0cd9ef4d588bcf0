#pragma once

#include <cstdint>

// Hashes, for what has been worked out to be found again. They are the same on every machine.
namespace sandtable::detail::grid {

/// Every bit of the result depends on the whole number. It is SplitMix64's last step.
constexpr std::uint64_t scramble(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30U)) * 0xBF58'476D'1CE4'E5B9;
  bits = (bits ^ (bits >> 27U)) * 0x94D0'49BB'1331'11EB;
  return bits ^ (bits >> 31U);
}

/// Of small numbers, in order. The sum of several is a hash of their set, if things of different
/// sorts are given different counts of numbers.
template <class... Numbers>
constexpr std::uint64_t mix(Numbers... numbers) {
  std::uint64_t bits = 1;
  ((bits = bits * 0x9E37'79B9'7F4A'7C15 + static_cast<std::uint64_t>(numbers)), ...);
  return scramble(bits);
}

}  // namespace sandtable::detail::grid

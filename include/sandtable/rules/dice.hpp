#pragma once

#include <compare>
#include <span>
#include <string>
#include <string_view>

namespace sandtable {

/// Such as 2d6+1.
struct Dice {
  int count = 1;
  int sides = 6;
  int bonus = 0;

  auto operator<=>(const Dice&) const = default;
};

inline constexpr Dice no_dice{0, 0, 0};

/// Reads "2d6+1", "d8" or "1D10 - 2". Throws InputError at nonsense, and past 20 dice of 100 sides.
Dice parse_dice(std::string_view text);
std::string to_string(const Dice& dice);

/// Of their sum with the bonuses, rounded down.
int mean_of(std::span<const Dice> dice);
inline int mean_of(const Dice& dice) { return mean_of({&dice, 1}); }

/// The same dice, with the bonus that gives them this mean.
inline Dice with_mean(Dice dice, int mean) {
  dice.bonus += mean - mean_of(dice);
  return dice;
}

}  // namespace sandtable

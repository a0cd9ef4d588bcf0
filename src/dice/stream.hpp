#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace sandtable::detail {

/// Goes up whenever a seed would give other rolls. docs/methods.md describes the layout.
inline constexpr int dice_layout_version = 1;

/// Names the dice of all the trials of one match-up in one system.
struct Stream {
  std::uint64_t seed = 0;
  std::uint64_t label = 0;
};

Stream stream_of(std::uint64_t seed, std::string_view system, std::string_view matchup);

/// One of many streams under one name. Philox gives unrelated dice for labels that differ by 1.
inline Stream substream(Stream stream, std::uint64_t number) {
  return {stream.seed, stream.label + number};
}

/// Dice to choose plans with, unrelated to those of `stream` and of its substreams.
inline Stream search_dice_of(Stream stream, std::uint64_t number) {
  return {stream.seed, ~stream.label + (number << 32U)};
}

using PhiloxBlock = std::array<std::uint32_t, 4>;

/// Philox4x32-10, keyed by the seed, of the counter (index, label).
PhiloxBlock philox(Stream stream, std::uint64_t index);

inline constexpr std::uint64_t coins_per_block = 128;

/// The index of the Philox block that has a trial's coin. It is past that of every trial's dice.
constexpr std::uint64_t coin_block_of(std::uint64_t trial) {
  return (std::uint64_t{1} << 63) + trial / coins_per_block;
}

/// The coins of 128 trials in a row, a bit each, from the multiple of 128 at or below `trial`.
PhiloxBlock coins_around(Stream stream, std::uint64_t trial);

/// One trial's fair coin.
bool coin_of(Stream stream, std::uint64_t trial);

}  // namespace sandtable::detail

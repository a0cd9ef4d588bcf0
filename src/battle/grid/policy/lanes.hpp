#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "battle/grid/ground.hpp"
#include "battle/grid/kind.hpp"

// Eight units or tiles at a time, which every processor and WebAssembly can do in one step.
namespace sandtable::detail::grid {

inline constexpr int lanes = 8;
using Lanes [[gnu::vector_size(2 * lanes)]] = std::int16_t;

constexpr std::size_t packs_for(std::size_t count) { return (count + lanes - 1) / lanes; }

/// The number must fit in a lane.
inline Lanes in_each(int number) { return Lanes{} + static_cast<std::int16_t>(number); }
inline Lanes least_of(Lanes one, Lanes other) { return one < other ? one : other; }
inline Lanes most_of(Lanes one, Lanes other) { return one > other ? one : other; }

template <class Combine>
std::int16_t across_lanes(Lanes all, Combine combine) {
  all = combine(all, __builtin_shufflevector(all, all, 4, 5, 6, 7, 0, 1, 2, 3));
  all = combine(all, __builtin_shufflevector(all, all, 2, 3, 0, 1, 6, 7, 4, 5));
  return combine(all, __builtin_shufflevector(all, all, 1, 0, 3, 2, 4, 5, 6, 7))[0];
}
inline int sum_of(Lanes all) {
  return across_lanes(all, [](Lanes one, Lanes other) { return one + other; });
}

inline bool is_any(Lanes holds) {
  const auto halves = std::bit_cast<std::array<std::uint64_t, 2>>(holds);
  return (halves[0] | halves[1]) != 0;
}

/// A bit for each lane of a comparison's result.
inline unsigned bits_of(Lanes holds) {
  return static_cast<unsigned>(sum_of(holds & Lanes{1, 2, 4, 8, 16, 32, 64, 128}));
}

/// No two tiles of a field are so far apart.
inline constexpr int beyond_any_field = 5'000;

/// Cuts a number of tiles down to one that fits in a lane, and reaches as far.
constexpr std::int16_t as_reach(int tiles) {
  return static_cast<std::int16_t>(std::min(tiles, beyond_any_field));
}

struct TileLanes {
  /// A tile that even two reaches together fall short of.
  static constexpr Tile nowhere{3 * beyond_any_field, 0};

  Lanes x = in_each(nowhere.x);
  Lanes y{};

  Tile operator[](int lane) const { return {x[lane], y[lane]}; }
  void set(int lane, Tile tile) {
    x[lane] = static_cast<std::int16_t>(tile.x);
    y[lane] = static_cast<std::int16_t>(tile.y);
  }
  [[nodiscard]] Lanes is_somewhere() const { return x != in_each(nowhere.x); }
  [[nodiscard]] Lanes across_to(Tile tile) const { return apart(x, tile.x); }
  [[nodiscard]] Lanes along_to(Tile tile) const { return apart(y, tile.y); }
  [[nodiscard]] Lanes distance_to(Tile tile) const { return across_to(tile) + along_to(tile); }

 private:
  static Lanes apart(Lanes these, int that) {
    return most_of(these, in_each(that)) - least_of(these, in_each(that));
  }
};

/// Gives up the places of a list one by one, the highest score first, and of equals the earliest.
class Ranking {
 public:
  static constexpr std::int16_t left_out = std::numeric_limits<std::int16_t>::min();

  struct Entry {
    int place = nobody;
    int score = left_out;
  };

  /// `score_of` gives those of a pack, from its number.
  template <class Score>
  void rank(std::size_t packs, Score score_of) {
    if (scores_.size() != packs) scores_.resize(packs);
    for (std::size_t pack = 0; pack < packs; ++pack) scores_[pack] = score_of(pack);
  }

  /// `amount_of` gives what to take from those of a pack.
  template <class Amount>
  void lower(Amount amount_of) {
    for (std::size_t pack = 0; Lanes & scores : scores_)
      scores -= (scores != left_out) & amount_of(pack++);
  }

  [[nodiscard]] Entry best() const {
    Lanes most = in_each(left_out);
    for (const Lanes scores : scores_) most = most_of(most, scores);
    const std::int16_t score = across_lanes(most, most_of);
    if (score == left_out) return {};
    const Lanes none = in_each(std::numeric_limits<std::int16_t>::max());
    Lanes first = none;
    Lanes places{0, 1, 2, 3, 4, 5, 6, 7};
    for (const Lanes scores : scores_) {
      first = least_of(first, scores == score ? places : none);
      places += lanes;
    }
    return {across_lanes(first, least_of), score};
  }

  Entry take() {
    const Entry entry = best();
    if (entry.place != nobody)
      scores_[static_cast<std::size_t>(entry.place / lanes)][entry.place % lanes] = left_out;
    return entry;
  }

 private:
  std::vector<Lanes> scores_;
};

inline Lanes scored_if(Lanes holds, Lanes scores) {
  return holds ? scores : in_each(Ranking::left_out);
}

}  // namespace sandtable::detail::grid

#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <limits>
#include <span>
#include <vector>

#include "battle/grid/policy/lanes.hpp"

namespace sandtable::detail::grid {

/// Tiles on which a unit might end its turn, with the worth of each. They are kept by column, so
/// that eight can be read at once.
class Places {
 public:
  static constexpr int ruled_out = std::numeric_limits<int>::min();

  void clear() { size_ = 0; }
  /// `engaged` is the enemy that it will have engaged there.
  void add(Tile tile, int worth = 0, std::int16_t engaged = nobody) {
    make_room();
    x_[size_] = static_cast<std::int16_t>(tile.x);
    y_[size_] = static_cast<std::int16_t>(tile.y);
    engaged_[size_] = engaged;
    worth_[size_++] = worth;
  }
  void add(const TileLanes& tiles) {
    make_room();
    const Lanes none = in_each(nobody);
    std::memcpy(&x_[size_], &tiles.x, sizeof(Lanes));
    std::memcpy(&y_[size_], &tiles.y, sizeof(Lanes));
    std::memcpy(&engaged_[size_], &none, sizeof(Lanes));
    std::fill_n(&worth_[size_], lanes, 0);
    size_ += lanes;
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] Tile tile(std::size_t place) const { return {x_[place], y_[place]}; }
  [[nodiscard]] int engaged(std::size_t place) const { return engaged_[place]; }
  int& worth(std::size_t place) { return worth_[place]; }

  /// Gives each its worth anew, from its number and its tile.
  template <class Worth>
  void value(Worth worth_of) {
    const std::span<int> worths(worth_.data(), size_);
    const std::int16_t* const x = x_.data();
    const std::int16_t* const y = y_.data();
    for (std::size_t place = 0; place < worths.size(); ++place)
      worths[place] = worth_of(place, Tile{x[place], y[place]});
  }

  /// From that place on. Lanes past the end repeat its tile.
  [[nodiscard]] TileLanes eight_tiles(std::size_t first) const {
    const Lanes is_used = Lanes{0, 1, 2, 3, 4, 5, 6, 7} <
                          static_cast<std::int16_t>(std::min<std::size_t>(size_ - first, lanes));
    return {is_used ? eight(x_, first) : in_each(x_[first]),
            is_used ? eight(y_, first) : in_each(y_[first])};
  }
  [[nodiscard]] Lanes eight_engaged(std::size_t first) const { return eight(engaged_, first); }

  /// Of equals, the first. There must be one.
  [[nodiscard]] std::size_t best() const {
    std::int64_t best = std::numeric_limits<std::int64_t>::min();
    for (std::uint32_t place = 0; place < size_; ++place)
      best = std::max(best, std::int64_t{worth_[place]} << 32U | ~place);
    return ~static_cast<std::uint32_t>(best);
  }

 private:
  static Lanes eight(const std::vector<std::int16_t>& column, std::size_t first) {
    Lanes all;
    std::memcpy(&all, &column[first], sizeof(Lanes));
    return all;
  }

  void make_room() {
    if (size_ + lanes > room_) [[unlikely]]
      grow();
  }
  [[gnu::noinline]] void grow() {
    room_ = 2 * packs_for(size_ + lanes) * lanes;  // The last eight are read whole.
    for (std::vector<std::int16_t>* column : {&x_, &y_, &engaged_}) column->resize(room_);
    worth_.resize(room_);
  }

  std::size_t size_ = 0;
  std::size_t room_ = 0;
  std::vector<std::int16_t> x_, y_, engaged_;
  std::vector<int> worth_;
};

}  // namespace sandtable::detail::grid

#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "battle/grid/frontier.hpp"
#include "battle/grid/ground.hpp"

namespace sandtable::detail::grid {

/// The least cost from any of some tiles to each other, by Dijkstra's method. It spreads only as
/// far as it is asked to, and can go on from there.
class DistanceField {
 public:
  static constexpr int barred = -1;
  static constexpr int far = 1 << 29;  ///< The cost of a tile that it has not reached.

  void restart(const Ground& ground) {
    if (marks_.size() == 0 || ++stamp_ == 0) {
      marks_ = {ground.width(), ground.depth()};
      stamp_ = 1;
    }
    frontier_.clear();
    reached_.clear();
  }

  /// For a tile to spread from, `cost` must be less than the frontier's span.
  void reach(Tile tile, int cost) {
    Mark& mark = marks_[tile];
    if (mark.stamp != stamp_) {
      reached_.push_back(tile);
    } else if (mark.cost <= cost) {
      return;
    }
    mark = {stamp_, cost};
    frontier_.push(tile, cost);
  }

  /// Settles every cost up to `bound()`. `cost(from, to)` is that of a step, or `barred`.
  template <class Cost, class Bound>
  void spread(const std::array<Direction, 4>& ways, Cost cost, Bound bound) {
    while (frontier_.has_below(bound())) {
      const Tile tile = frontier_.pop();
      const int so_far = marks_[tile].cost;
      if (so_far < frontier_.cost()) continue;
      for (const Direction way : ways) {
        const Tile next = step(tile, way);
        if ((*this)[next] <= so_far) continue;
        if (const int more = cost(tile, next); more != barred) reach(next, so_far + more);
      }
    }
  }

  int operator[](Tile tile) const { return marks_[tile].stamp == stamp_ ? marks_[tile].cost : far; }

  /// In the order in which it first came to them, which follows from the `ways`.
  [[nodiscard]] std::span<const Tile> reached() const { return reached_; }

 private:
  struct Mark {
    std::uint32_t stamp = 0;
    int cost = 0;
  };

  TileMap<Mark> marks_;
  std::uint32_t stamp_ = 1;
  Frontier frontier_;
  std::vector<Tile> reached_;
};

}  // namespace sandtable::detail::grid

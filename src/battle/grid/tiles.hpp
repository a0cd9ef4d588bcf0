#pragma once

#include <array>
#include <cstdlib>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sandtable/study/army.hpp"

namespace sandtable::detail::grid {

/// A way to step or face: toward that edge of the map.
using Direction = Edge;

constexpr Direction turned(Direction way, int quarters) {
  return static_cast<Direction>((static_cast<int>(way) + quarters) & 3);
}
constexpr Direction opposite(Direction way) { return turned(way, 2); }

/// For a set of directions, or of sides.
template <class Enum>
constexpr unsigned bit_of(Enum value) {
  return 1U << static_cast<unsigned>(value);
}

inline Tile step(Tile from, Direction way, int tiles = 1) {
  static constexpr ByEnum<Direction, Tile> steps{{{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}}};
  return {from.x + tiles * steps[way].x, from.y + tiles * steps[way].y};
}

inline int distance(Tile from, Tile to) {
  return std::abs(from.x - to.x) + std::abs(from.y - to.y);
}

/// The two must be adjacent.
inline Direction way_between(Tile from, Tile to) {
  if (from.x == to.x) return to.y < from.y ? Direction::north : Direction::south;
  return to.x < from.x ? Direction::west : Direction::east;
}

/// How far `to` lies in that direction from `from`.
inline int progress(Tile from, Tile to, Direction way) {
  const Tile unit = step({}, way);
  return (to.x - from.x) * unit.x + (to.y - from.y) * unit.y;
}

/// "C5". Columns go on from Z to AA, as a spreadsheet's do.
std::string name_of_tile(Tile tile);
std::string name_of_column(int x);
std::optional<Tile> parse_tile(std::string_view name);

/// One `T` for each tile of a field, and of a border one tile wide that spares steps a bounds
/// check.
template <class T>
class TileMap {
 public:
  TileMap() = default;
  TileMap(int width, int depth, T value = {})
      : width_(width),
        depth_(depth),
        cells_(static_cast<std::size_t>((width + 2) * (depth + 2)), value) {}

  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int depth() const { return depth_; }
  [[nodiscard]] std::size_t size() const { return cells_.size(); }
  [[nodiscard]] bool contains(Tile tile) const {
    return tile.x >= 0 && tile.y >= 0 && tile.x < width_ && tile.y < depth_;
  }

  T& operator[](Tile tile) { return cells_[index(tile)]; }
  const T& operator[](Tile tile) const { return cells_[index(tile)]; }

  template <class Visit>
  void for_each_tile(Visit visit) const {
    for (int y = 0; y < depth_; ++y) {
      for (int x = 0; x < width_; ++x) visit(Tile{x, y});
    }
  }

 private:
  [[nodiscard]] std::size_t index(Tile tile) const {
    const int place = (tile.y + 1) * (width_ + 2) + tile.x + 1;
    return static_cast<std::size_t>(place);
  }

  int width_ = 0;
  int depth_ = 0;
  std::vector<T> cells_;
};

}  // namespace sandtable::detail::grid

#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "sandtable/rules/vocabulary.hpp"

namespace sandtable {

struct Army {
  std::string name;
  std::vector<std::size_t> units;  ///< Indexes into the study's units, once for each copy.
  int leadership = 0;              ///< 3d6: its commander's, on top of each unit's own.
  Doctrine doctrine = Doctrine::combined;
};

/// A place on a map, from 0 at its top left. A study writes {2, 4} as "C5".
struct Tile {
  int x = 0;
  int y = 0;

  bool operator==(const Tile&) const = default;
};

/// Where a d20 battle is fought. What is left empty is worked out.
struct Field {
  std::optional<int> width;            ///< Of a field with no map.
  std::vector<std::string> map;        ///< Rows of `.`, `~`, `^`, `X`, `#` and `=`, north first.
  Edge a_edge = Edge::south;           ///< Side b has the opposite one.
  BySide<std::vector<Tile>> places{};  ///< On the map, one for each unit.
  Side defender = Side::b;             ///< Its units pass gates, and it holds the objective.
  std::optional<Tile> objective;       ///< A structure to destroy, or a tile to take.
};

}  // namespace sandtable

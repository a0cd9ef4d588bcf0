#pragma once

namespace sandtable {

/// A place on a map, from 0 at its top left. A study writes {2, 4} as "C5".
struct Tile {
  int x = 0;
  int y = 0;

  bool operator==(const Tile&) const = default;
};

}  // namespace sandtable

#pragma once

#include "battle/force.hpp"
#include "battle/grid/ground.hpp"

namespace sandtable::detail::grid {

/// The coins that are tossed before a battle, so that no tie is always broken one way.
struct Opening {
  Side leader = Side::a;
  BySide<bool> left_handed{};  ///< It deploys, and looks for a way, to its left before its right.
  Side roomier = Side::a;  ///< It gets the spare row, if the map's rows cannot be shared evenly.
};

constexpr Edge home_of(Side side, const Field& field) {
  return side == Side::a ? field.a_edge : opposite(field.a_edge);
}

/// The map, or else open ground with room for both armies.
Ground ground_for(const BattleRules& rules, const BySide<Force>& forces, const Field& field,
                  const Terms& terms);

/// A tile for each unit of one side, where the front ranks are `gap` apart. Empty if they do not
/// fit.
std::vector<Tile> deploy(Side side, const BySide<Force>& forces, const Field& field,
                         const Ground& ground, int gap, const Opening& opening);

/// Whether that side can deploy, however the coins fall.
bool fits(Side side, const BySide<Force>& forces, const Field& field, const Ground& ground,
          int gap);

}  // namespace sandtable::detail::grid

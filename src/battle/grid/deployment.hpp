#pragma once

#include <array>
#include <optional>
#include <vector>

#include "battle/force.hpp"
#include "battle/grid/ground.hpp"
#include "battle/grid/policy/weights.hpp"
#include "rules/d20/duel.hpp"

namespace sandtable::detail::grid {

/// The coins that are tossed before a battle, so that no tie is always broken one way.
struct Opening {
  Side leader = Side::a;
  BySide<bool> left_handed{};  ///< It deploys, and looks for a way, to its left before its right.
  Side roomier = Side::a;  ///< It gets the spare row, if the map's rows cannot be shared evenly.
  BySide<std::uint8_t> temper{};
};

inline constexpr std::uint16_t openings = 16 * tempers * tempers;

/// For a number below `openings`.
constexpr Opening opening_by(std::uint32_t coins, First first) {
  const auto coin = [&](unsigned number) { return ((coins >> number) & 1U) != 0; };
  const std::uint32_t both = coins / 16;
  return {d20::leader_of(first, coin(0)),
          {{coin(1), coin(2)}},
          coin(3) ? Side::b : Side::a,
          {{static_cast<std::uint8_t>(both % tempers), static_cast<std::uint8_t>(both / tempers)}}};
}

/// The same, but for what the field's position has settled.
Opening opening_in(const Field& field, First first, std::uint32_t coins);

constexpr Edge home_of(Side side, const Field& field) {
  return side == Side::a ? field.a_edge : opposite(field.a_edge);
}

/// Forward, its favoured hand, the other, and back: the order in which a side breaks ties.
constexpr std::array<Direction, 4> ways_of(Side side, const Field& field, bool is_left_handed) {
  const Direction forward = opposite(home_of(side, field));
  const Direction hand = turned(forward, is_left_handed ? 3 : 1);
  return {forward, hand, opposite(hand), opposite(forward)};
}

/// A tile for each of a side's units, if the study has placed them. Otherwise it is empty.
std::vector<Tile> tiles_given_to(Side side, const Field& field);

/// The map, or else open ground with room for both armies.
Ground ground_for(const Rules& book, const BySide<Force>& forces, const Field& field,
                  const Terms& terms);

/// Units by their place in the army. A rank fills from the centre, so cavalry comes to the wings.
using Rank = std::vector<std::size_t>;

/// How one side is drawn up.
struct Formation {
  std::size_t size = 0;  ///< With those that arrive later, and are in no rank.
  std::vector<Rank> ranks;
  /// The middle of its front rank, which is otherwise that of the furthest row that it may take.
  std::optional<Tile> centre;
};

/// By its units' types, from the front.
Formation plain_formation_of(const Force& force);

/// Where a unit that arrives later comes on: where the study says, or else in the middle of its
/// edge.
Tile entrance_of(const Unit& unit, Side side, std::size_t listed, const Field& field,
                 const Ground& ground, const Opening& opening);

/// How many rows a tile is behind the furthest that a side may take, where the front ranks are
/// `gap` apart.
int rows_behind_front(Tile tile, Side side, const Field& field, const Ground& ground, int gap,
                      const Opening& opening);

/// A tile for each unit of one side. Empty if they do not fit.
std::vector<Tile> deploy(Side side, const Formation& formation, const Field& field,
                         const Ground& ground, int gap, const Opening& opening);

/// Whether that side can deploy, however the coins fall.
bool fits(Side side, const BySide<Force>& forces, const Field& field, const Ground& ground,
          int gap);

}  // namespace sandtable::detail::grid

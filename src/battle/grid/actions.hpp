#pragma once

#include <variant>

#include <boost/container/small_vector.hpp>

#include "battle/force.hpp"
#include "battle/grid/ground.hpp"

// What a unit can choose to do on its turn. It has a move and an action to spend.
namespace sandtable::detail::grid {

/// Takes the move, or the action, or both if it goes further than its movement.
// NOLINTNEXTLINE(bugprone-exception-escape): a small_vector never allocates to move.
struct Walk {
  enum class Gait : std::uint8_t {
    advance,
    step_back,  ///< It keeps its facing.
    disengage,  ///< So does this, which takes the action too, and draws no parting attack.
    run,
  };
  Gait gait = Gait::advance;
  boost::container::small_vector<Direction, 32> steps;
};

/// On the adjacent enemy that way.
struct Melee {
  Direction way;
};

struct Shoot {
  int target;
};

/// An attack on the wall, the gate or the enemy's equipment on a tile.
struct Batter {
  Tile tile;
  bool with_ram = false;
};

/// Opens an adjacent wall with a siege tower, which is then spent.
struct Dock {
  Tile wall;
};

struct Reload {};   ///< Takes the move.
struct Brace {};    ///< Takes the whole turn.
struct PutDown {};  ///< The equipment that it carries. Takes the action.
struct TakeUp {};   ///< The equipment or engine on its tile.
struct LetGo {};    ///< Takes the move, and it is still manning until its next turn.

struct Face {
  Direction way;
};

/// From a general, to any of its side's units.
struct GiveOrders {
  int unit;
  Orders orders;
};

struct EndTurn {};

using UnitAction = std::variant<EndTurn, Walk, Melee, Shoot, Batter, Dock, Reload, Brace, PutDown,
                                TakeUp, LetGo, Face, GiveOrders>;

}  // namespace sandtable::detail::grid

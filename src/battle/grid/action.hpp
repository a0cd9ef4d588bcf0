#pragma once

#include <cstdint>

#include "battle/grid/ground.hpp"

namespace sandtable::detail::grid {

/// What a unit does besides moving. A turn has a move and an action to spend.
enum class Deed : std::uint8_t {
  wait,       ///< Nothing, so it may make two moves. It ends the turn.
  run,        ///< Takes the whole turn, as do the next two.
  disengage,  ///< One move, with no parting attack.
  brace,
  reload,   ///< Takes the move, so a walk then takes the action. A shot reloads by itself.
  let_go,   ///< Takes the move, and it is still manning until its next turn.
  take_up,  ///< The equipment or engine where its move ends. It costs nothing more.
  put_down,
  // These four are attacks. One from where the unit stands leaves it its move.
  melee,
  shoot,
  batter,  ///< A siege attacker's, on a wall, a gate or the enemy's equipment.
  ram,
  dock,    ///< Opens an adjacent wall with a siege tower, which is then spent.
  use,     ///< A power, instead of attacking. It too leaves a unit its move.
           // These two follow a roll.
  step,    ///< Cavalry's, after a hit. To its own tile, it declines.
  pursue,  ///< The unit takes the target's tile, if it is one of the `pursuers`.
};

constexpr bool is_attack(Deed deed) { return deed >= Deed::melee && deed <= Deed::ram; }

/// One choice of a side: a unit turns, moves, and does its deed.
struct Action {
  std::int16_t unit = 0;
  Deed deed = Deed::wait;
  Direction facing = Direction::north;  ///< It faces what it attacks instead.
  Tile to;
  Tile target;
  std::uint8_t pursuers = 0;  ///< A bit for each direction from the target. The rest only strike.
  std::uint8_t power = 0;     ///< The place of its first phrase among the unit's bursts.

  bool operator==(const Action&) const = default;
};

}  // namespace sandtable::detail::grid

#pragma once

#include <variant>
#include <vector>

#include "battle/ending.hpp"
#include "battle/grid/state.hpp"
#include "rules/d20/fight.hpp"

namespace sandtable::detail::grid {

class Setup;

/// Something that a unit did, or had done to it, without an attack roll.
struct Move {
  enum class Kind : std::uint8_t {
    advance,
    run,
    step_back,
    disengage,
    reload,
    brace,
    withdraw,
    cut_off,
    harry,
    pursue,
    take_tile,
    destroyed,
    scatter,
    leave_engine,
    regain,
    put_down,
    let_go,
    dock,
    seize,
    recover,
    face,
    take_up,
    retreat,
    arrive,
    escape,
    pushed,
    use,
    shield
  };
  Kind kind;
  int unit;
  Tile tile;
  int other = nobody;
  int amount = 0;  ///< Tiles moved, damage done, or the Name of what it recovers from or uses.
  Direction facing = Direction::north;
};

/// Who strikes or is struck: a unit, its equipment, or a structure that is nobody's.
struct Participant {
  int unit;
  const Kind* kind;
  Tile tile;
};

struct BlowRecord {
  Participant striker, target;
  d20::Exchange exchange;
  bool is_stray = false;  ///< A miss of artillery, which has landed on this target.
  bool is_splash = false;
};

struct UnitTick {
  int unit;
  d20::TickRecord tick;
};

/// A side has won the roll to act first in a round.
struct Initiative {
  Side side;
};

using Event = std::variant<Move, BlowRecord, UnitTick, Initiative>;

/// All that happened in one battle. The first round is the deployment, or the position given.
struct BattleLog {
  struct Round {
    int number;
    std::vector<Event> events;
    BattleState after;
  };
  const Setup* setup = nullptr;
  std::vector<Round> rounds;
  BattleEnding ending;
};

}  // namespace sandtable::detail::grid

#pragma once

#include <variant>
#include <vector>

#include "battle/grid/setup.hpp"
#include "rules/d20/fight.hpp"

namespace sandtable::detail::grid {

inline constexpr int nobody = -1;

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
    recover
  };
  Kind kind;
  int unit;
  Tile tile;
  int other = nobody;
  int amount = 0;  ///< Tiles moved, damage done, or the Name of what it recovers from.
};

/// Who strikes or is struck: a unit, its equipment, or a structure that is nobody's.
struct Participant {
  int unit;
  const StatsByArmor* stats;
  Tile tile;
};

struct BlowRecord {
  Participant striker, target;
  d20::Exchange exchange;
  bool is_stray = false;  ///< A miss of artillery, which has landed on this target.
};

struct UnitTick {
  int unit;
  d20::TickRecord tick;
};

using Event = std::variant<Move, BlowRecord, UnitTick>;

/// The field as it stands.
struct Frame {
  struct Marker {
    Tile tile;
    int health;
    Direction facing;
    bool is_broken;
    bool is_on_field;
    std::optional<Tile> gear;  ///< Where its equipment or its abandoned engine stands.
  };
  std::vector<Marker> units;
  std::vector<int> structures;  ///< The health of each of the setup's, or 0 once it is open.
};

/// All that happened in one battle. Round 0 is the deployment.
struct BattleLog {
  struct Round {
    std::vector<Event> events;
    Frame after;
  };
  const Setup* setup = nullptr;
  Opening opening;
  std::vector<Round> rounds;
  BattleEnding ending;
};

}  // namespace sandtable::detail::grid

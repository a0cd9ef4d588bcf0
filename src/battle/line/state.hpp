#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <vector>

#include "battle/ending.hpp"
#include "rules/effects/timers.hpp"
#include "rules/us3d6/fight.hpp"

namespace sandtable::detail::line {

/// A unit by its number in the setup.
using Id = std::size_t;
inline constexpr Id nobody = ~Id{0};

inline constexpr std::array angles_beside{Angle::flank, Angle::rear, Angle::flank};

struct UnitState {
  Doctrine doctrine = Doctrine::combined;
  int strength = 0;
  int left = 0;  ///< Less this round's losses so far.
  ThreeD6<int> dice{};
  Id foe = nobody;        ///< The one that it faces.
  Id aim = nobody;        ///< Whom it shoots at in this round, once that is settled.
  bool compares = false;  ///< Of two that face each other, one does it for both.
  bool is_new = false;    ///< This is its first round against this foe.
  Angle angle = Angle::front;
  us3d6::Round round;
  std::array<Id, angles_beside.size()> beside{nobody, nobody, nobody};
  UnitEnding ending;
  std::size_t room_beside = angles_beside.size();

  [[nodiscard]] bool stands() const { return ending.fate == Fate::standing; }
  /// In `beside`, or its size if there is none.
  [[nodiscard]] std::size_t first_open_place() const {
    return static_cast<std::size_t>(std::ranges::find(beside, nobody) - beside.begin());
  }
  /// At which one more enemy would come at it. Empty if there is no room.
  [[nodiscard]] std::optional<Angle> open_angle() const {
    if (foe == nobody) return Angle::front;
    const std::size_t place = first_open_place();
    return place < room_beside ? std::optional(angles_beside[place]) : std::nullopt;
  }
};

/// All that there is to know of a 3d6 battle between two rounds, or two choices.
struct LineState {
  std::vector<UnitState> units;
  /// Of those that stand. Infantry comes before cavalry, so that cavalry is what is left spare.
  BySide<std::vector<Id>> line;
  BySide<std::vector<Id>> shooters;  ///< Hybrids come first, as they are the first to be charged.
  BySide<std::vector<Id>> awaited;   ///< In neither of those, until they arrive.
  std::vector<Timers> timers;        ///< By unit, if there are effects.
  int rounds_fought = 0;
  bool has_met = false;
  bool has_changed = true;  ///< Since units last paired off.
  // While the sides make a round's choices one at a time.
  Side next_to_pair = Side::a;
  bool has_aims = false;

  /// There must be one.
  [[nodiscard]] Id first_of(Side side) const {
    return (line[side].empty() ? shooters : line)[side].front();
  }
  [[nodiscard]] int standing(Side side) const {
    return static_cast<int>(line[side].size() + shooters[side].size());
  }
};

}  // namespace sandtable::detail::line

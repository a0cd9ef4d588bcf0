#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sandtable/rules/tables.hpp"

namespace sandtable {

/// How two units meet.
struct Terms {
  int distance = 0;             ///< d20: tiles apart at the start; 1 is adjacent.
  First first = First::random;  ///< d20 and personal.
  int volleys = 0;              ///< 3d6: rounds of shooting before melee.
  Angle angle = Angle::front;   ///< 3d6.
  std::optional<int>
      room;  ///< d20: tiles behind its start that a skirmisher may go. Empty if endless.
  std::vector<std::string> setting;  ///< Such as night, for effects to ask about.
  Play play = Play::as_written;
};

/// The terms of a match-up that sets none.
inline Terms default_terms(const Rules& rules) {
  return {.distance = rules.d20.distance,
          .volleys = rules.us3d6.volleys,
          .room = rules.d20.room,
          .setting = rules.setting};
}

}  // namespace sandtable

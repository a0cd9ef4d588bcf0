#pragma once

#include <string>
#include <vector>

#include "engine/replay.hpp"
#include "report/summary.hpp"
#include "sandtable/study/study.hpp"
#include "study/writer.hpp"

namespace sandtable::detail {

/// One trial of one match-up.
struct Trial {
  const Study& study;
  const Matchup& matchup;
  System system;
  std::int64_t number;

  [[nodiscard]] const Unit& unit(Side side) const { return study.units[matchup.unit(side)]; }
  /// The unit's name, with its side if both have the same.
  [[nodiscard]] std::string name(Side side) const {
    return matchup.a == matchup.b ? fmt::format("{} ({})", unit(side).name, name_of(side))
                                  : unit(side).name;
  }
};

/// A trial told twice over: in words, and as data.
struct Transcript {
  struct Event {
    int round;
    std::vector<std::string> lines;
    Node data;
  };

  std::vector<std::string> opening;
  std::vector<Event> events;
};

Transcript tell(const Trial& trial, const d20::Fight& fight);
Transcript tell(const Trial& trial, const us3d6::Fight& fight);

/// " + 8 attack - 2 diminished".
std::string modifiers_text(const Modifiers& modifiers);
void write_modifiers(Writer& data, std::string_view key, const Modifiers& modifiers);

Summary replay_summary(const Trial& trial, const Replay& replay);

/// What `replay --json` prints.
Node replay_tree(const Trial& trial, const Replay& replay);

}  // namespace sandtable::detail

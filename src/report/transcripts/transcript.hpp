#pragma once

#include <string>
#include <vector>

#include <fmt/format.h>

#include "engine/replay.hpp"
#include "sandtable/study/study.hpp"
#include "study/contenders.hpp"
#include "study/schema/writer.hpp"

namespace sandtable::detail {

/// One trial of one match-up.
struct Trial {
  const Study& study;
  const Matchup& matchup;
  System system;
  std::int64_t number;
  Plans plans{};
  std::optional<int> stop_after{};  ///< The last round to tell, if it goes on past that.

  [[nodiscard]] const std::string& own_name(Side side) const {
    return contender(study, matchup, side).name;
  }
  [[nodiscard]] std::string name(Side side) const { return side_name(study, matchup, side); }
};

/// A unit's part in a transcript.
struct Role {
  const Unit* unit;
  std::string name;
  Side side = Side::a;
  std::string_view on_failed_morale = "breaks and withdraws";
  std::optional<Stance> stance;  ///< Empty if it decides for itself.
};

/// The two units of a duel.
BySide<Role> roles_in(const Trial& trial);

/// A trial told twice over: in words, and as data.
struct Transcript {
  struct Event {
    int round;
    std::vector<std::string> lines;
    Node data;
    bool is_picture = false;
    BySide<std::optional<int>> left{};  ///< In a duel: what each side has after it, if it says.
  };

  std::vector<std::string> opening;
  std::vector<Event> events;
};

Transcript tell(const Trial& trial, const d20::Fight& fight);
Transcript tell(const Trial& trial, const us3d6::Fight& fight);
Transcript tell(const Trial& trial, const personal::Fight& fight);
Transcript tell(const Trial& trial, const grid::BattleLog& battle);
Transcript tell(const Trial& trial, const line::BattleLog& battle);

/// The events of one part of a battle, which goes on from `before`.
std::vector<Transcript::Event> tell_events(const Trial& trial, const grid::BattleLog& part,
                                           const grid::BattleState& before);

// What duels and battles tell alike.
std::string introduce_in_d20(const Role& role);
std::string introduce_in_3d6(const Role& role);
Transcript::Event tell_blow(const D20Rules& rules, const d20::Exchange& blow,
                            const BySide<Role>& roles, bool names_target = false);
Transcript::Event tell_tick(const d20::TickRecord& tick, const Role& role);
Transcript::Event tell_round(const us3d6::Exchange& round, const BySide<Role>& roles,
                             BySide<bool> can_lose);

/// " + 8 attack - 2 diminished".
std::string modifiers_text(const Modifiers& modifiers);
void write_modifiers(Writer& data, std::string_view key, const Modifiers& modifiers);

}  // namespace sandtable::detail

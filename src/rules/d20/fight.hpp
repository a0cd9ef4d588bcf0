#pragma once

#include <functional>
#include <variant>
#include <vector>

#include "rules/d20/aim.hpp"
#include "rules/ending.hpp"

namespace sandtable::detail::d20 {

/// One blow as it was rolled.
struct Exchange {
  int round;
  TurnState turn;
  Blow blow;
  BlowModifiers modifiers;  ///< With diminished.
  D20Faces<int> faces;
  BySide<int> health;  ///< Before the blow.
  Struck<int> struck;
  std::vector<CodedEffect> effects;  ///< Those that counted.
  std::vector<int> extra_faces;      ///< Of its damage dice, and then for each effect's chance.
  int second_morale_die = 0;         ///< If it has one.
};

/// A Move's round here counts from the start of the duel.
using Event = std::variant<Move, Exchange, TickRecord>;

struct Fight {
  Side leader;
  std::vector<Event> events;
  Ending ending;
  bool is_standstill = false;  ///< The events stop early, because no later round would differ.
};

using Roll = std::function<D20Faces<int>()>;

/// Plays one duel from start to finish and records all of it. The engine plays the same duel from a
/// Flowchart and records nothing. `die` may be empty if the duel has no damage dice and no chances.
Fight fight(const Duel& duel, Side leader, const Roll& roll, const RollDie& die = {});

/// The same with no record, for a duel that is too large for a flowchart.
Ending fight_unrecorded(const Duel& duel, Side leader, const Roll& roll, const RollDie& die = {});

}  // namespace sandtable::detail::d20

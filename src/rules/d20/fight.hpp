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
  Position position;
  Blow blow;
  BlowModifiers modifiers;  ///< With diminished.
  D20Faces<int> faces;
  BySide<int> health;  ///< Before the blow.
  Struck<int> struck;
};

/// A Move's round here counts from the start of the duel.
using Event = std::variant<Move, Exchange>;

struct Fight {
  Side leader;
  std::vector<Event> events;
  Ending ending;
  bool is_standstill = false;  ///< The events stop early, because no later round would differ.
};

/// Plays one duel from start to finish and records all of it. The engine plays the same duel from a
/// Plan and records nothing.
Fight fight(const Duel& duel, Side leader, const std::function<D20Faces<int>()>& roll);

}  // namespace sandtable::detail::d20

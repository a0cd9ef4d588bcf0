#pragma once

#include <functional>
#include <vector>

#include "dice/faces.hpp"
#include "rules/ending.hpp"
#include "rules/us3d6/duel.hpp"

namespace sandtable::detail::us3d6 {

/// One round as it was rolled.
struct Exchange {
  int round;
  Phase phase;
  BySide<Modifiers> modifiers;
  BySide<ThreeD6<int>> faces;
  BySide<int> strength;  ///< Before the round.
  int difference;        ///< As looked up in the table.
  BySide<int> left;
};

struct Fight {
  std::vector<Exchange> events;
  Ending ending;
};

/// Plays one duel from start to finish and records all of it. The engine plays the same duel from a
/// Flowchart and records nothing.
Fight fight(const Duel& duel, const std::function<D6Faces<int>()>& roll);

}  // namespace sandtable::detail::us3d6

#pragma once

#include <functional>
#include <span>
#include <vector>

#include "battle/choices.hpp"
#include "battle/ending.hpp"
#include "battle/line/state.hpp"
#include "battle/trial_name.hpp"

namespace sandtable::detail::line {

/// The units of one kind in one army that take their orders from its general.
struct UnitGroup {
  std::vector<Id> units;
  std::vector<Doctrine> doctrines;
};

/// Adds a unit to the group of its kind. `kinds` keeps track of which that is.
void enlist_under_general(Id id, const Unit& unit, std::vector<const Unit*>& kinds,
                          std::vector<UnitGroup>& groups);

/// Without the units that no longer stand, and the groups that are then empty.
std::vector<UnitGroup> groups_left(std::vector<UnitGroup> groups, const LineState& state);

struct Decision {
  TrialName trial;
  int round;
  Side side;
};

/// Plays the battle to its end from where it stands, with one order for each group.
using Playout =
    std::function<const BattleEnding&(std::span<const Doctrine>, TrialDice<ScalarLanes>)>;

/// The doctrine `lookahead` in a line: it tries the `present` orders and those one change away by
/// playouts, and returns the best. Its dice are unrelated to those that the battle is fought with.
std::vector<Doctrine> look_ahead(const Decision& decision, std::span<const UnitGroup> groups,
                                 const std::vector<Doctrine>& present, const Playout& playout);

}  // namespace sandtable::detail::line

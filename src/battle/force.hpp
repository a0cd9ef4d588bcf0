#pragma once

#include <vector>

#include "rules/ending.hpp"
#include "sandtable/rules/unit.hpp"

namespace sandtable::detail {

/// An army about to be fielded.
struct Force {
  std::vector<const Unit*> units;
  int leadership = 0;
  Doctrine doctrine = Doctrine::combined;

  [[nodiscard]] Doctrine doctrine_of(const Unit& unit) const {
    return unit.build.doctrine.value_or(doctrine);
  }
};

/// How a battle ended for one unit.
struct UnitEnding {
  int lost = 0;
  int dealt = 0;  ///< To enemy units.
  Fate fate = Fate::standing;
  bool saw_combat = false;  ///< It struck, or was struck at.
};

struct BattleEnding : Ending {
  Stalemate cause = Stalemate::out_of_time;  ///< If it was a stalemate.
  std::vector<UnitEnding> units;             ///< Side a's in its army's order, then side b's.
};

}  // namespace sandtable::detail

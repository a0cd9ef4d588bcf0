#pragma once

#include <algorithm>
#include <vector>

#include "rules/ending.hpp"
#include "sandtable/rules/unit.hpp"
#include "sandtable/study/study.hpp"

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

inline Force force_of(const Study& study, const Army& army) {
  Force force{{}, army.leadership, army.doctrine};
  for (const std::size_t unit : army.units) force.units.push_back(&study.units.at(unit));
  return force;
}

/// Both armies' units, without their copies.
inline std::vector<const Unit*> kinds_in(const BySide<Force>& forces) {
  std::vector<const Unit*> kinds;
  for (const Force& force : forces.values) {
    for (const Unit* unit : force.units) {
      if (std::ranges::find(kinds, unit) == kinds.end()) kinds.push_back(unit);
    }
  }
  return kinds;
}

/// How a battle ended for one unit.
struct UnitEnding {
  int lost = 0;
  int left = 0;
  int dealt = 0;  ///< To enemy units.
  Fate fate = Fate::standing;
  bool saw_combat = false;  ///< It struck, or was struck at.
};

struct BattleEnding : Ending {
  Stalemate cause = Stalemate::out_of_time;  ///< If it was a stalemate.
  std::vector<UnitEnding> units;             ///< Side a's in its army's order, then side b's.
};

}  // namespace sandtable::detail

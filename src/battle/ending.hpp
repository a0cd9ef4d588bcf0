#pragma once

#include <optional>
#include <vector>

#include "rules/ending.hpp"
#include "sandtable/study/army.hpp"

namespace sandtable::detail {

/// How a battle ended for one unit.
struct UnitEnding {
  int lost = 0;
  int left = 0;
  int dealt = 0;  ///< To enemy units.
  Fate fate = Fate::standing;
  bool saw_combat = false;    ///< It struck, or was struck at.
  double equipment_lost = 0;  ///< As a share. It is 1 if that was wrecked, spent or left behind.
};

struct BattleEnding : Ending {
  Stalemate cause = Stalemate::out_of_time;  ///< If it was a stalemate.
  std::vector<UnitEnding> units;             ///< Side a's in its army's order, then side b's.
};

/// What a unit cost, and how much of that was for equipment, which has losses of its own.
struct Price {
  Gold whole = 0;
  Gold equipment = 0;

  [[nodiscard]] double lost(double share_of_unit, double share_of_equipment) const {
    return share_of_unit * static_cast<double>(whole - equipment) +
           share_of_equipment * static_cast<double>(equipment);
  }
};

Price price_of(const Unit& unit, const Rules& rules);

/// Whether an army leaves at the end of that round. Of the health or Unit Strength that it `began`
/// with, its standing units have `left`.
bool retreats(const Retreat& retreat, int round, int began, int left);

/// Once time is up, and no mission is done: a side that was alone in having one has lost.
Outcome outcome_out_of_time(BySide<bool> has_mission);

/// Empty if neither retreats.
std::optional<Outcome> outcome_of_retreat(BySide<bool> retreating);

}  // namespace sandtable::detail

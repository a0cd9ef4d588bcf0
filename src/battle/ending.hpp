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

/// Adds up an army's losses, to see whether it leaves at the end of a round.
class RetreatCount {
 public:
  explicit RetreatCount(const Retreat& retreat) : retreat_(retreat) {}

  /// `left` is the health or Unit Strength of a unit that stands, and otherwise 0.
  void add(int began, int left, Gold cost);
  [[nodiscard]] bool retreats_after(int round) const;

 private:
  const Retreat& retreat_;
  std::int64_t began_ = 0;
  std::int64_t left_ = 0;
};

/// Once time is up, and no mission is done: a side that was alone in having one has lost.
Outcome outcome_out_of_time(BySide<bool> has_mission);

/// Empty if neither retreats.
std::optional<Outcome> outcome_of_retreat(BySide<bool> retreating);

}  // namespace sandtable::detail

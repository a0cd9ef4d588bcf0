#pragma once

#include <algorithm>
#include <deque>
#include <optional>
#include <vector>

#include "battle/general.hpp"
#include "battle/grid/deployment.hpp"
#include "rules/d20/duel.hpp"
#include "rules/effects/timers.hpp"
#include "sandtable/rules/terms.hpp"

namespace sandtable::detail::grid {

/// A unit or a structure, as something that strikes and is struck. Copies in an army share one.
struct StatsByArmor {
  Unit unit;
  Stance stance = Stance::advance;
  std::size_t armor = 0;  ///< Targets with the same damage reduction share this number.
  std::vector<d20::Combatant> by_armor;

  [[nodiscard]] const d20::Combatant& against(const StatsByArmor& target) const {
    return by_armor[target.armor];
  }
};

/// What one unit of one army brings to every trial.
struct UnitParams {
  Side side = Side::a;
  Orders orders;                                    ///< At the start.
  ByEnum<Stance, const StatsByArmor*> by_stance{};  ///< Null for one that it will never take.
  bool flies = false;
  bool two_fronts = false;
  bool besieges = false;
  bool carries = false;
  const StatsByArmor* gear = nullptr;  ///< Its equipment, if any, which has the numbers below.
  Equipment equipment;
  const UnitEffects* effects = nullptr;  ///< Null if the battle has none.

  [[nodiscard]] const Unit& unit() const { return by_stance[orders.stance]->unit; }
  [[nodiscard]] int retaliations() const { return two_fronts ? 2 : 1; }
};

/// A d20 battle, worked out once for all its trials.
class Setup {
 public:
  /// Throws InputError if `survey` finds a flaw.
  Setup(const Rules& book, const BySide<Force>& forces, Field place, const Terms& terms);
  Setup(const Setup&) = delete;
  Setup& operator=(const Setup&) = delete;

  [[nodiscard]] const std::vector<Tile>& places(Side side, const Opening& opening) const {
    return places_[side]
                  [(opening.left_handed[side] ? 2U : 0U) + (opening.roomier == side ? 1U : 0U)];
  }

  [[nodiscard]] const StatsByArmor& stats_of(Terrain structure) const {
    return stats_[structure == Terrain::gate ? 1 : 0];
  }

  /// One against one on a lane, units keep to the rules of a duel, which leave them fewer choices.
  [[nodiscard]] bool is_a_duel() const {
    return unit_params.size() == 2 && std::min(ground.width(), ground.depth()) == 1;
  }

  D20Combat combat;
  DamageRules damage;
  BattleRules rules;
  std::optional<int> room;
  int max_rounds;
  First first;
  Field field;
  Ground ground;
  std::vector<Tile> structures;
  FightEffects effects;
  std::vector<UnitParams> unit_params;     ///< Side a's, then side b's.
  BySide<std::vector<std::size_t>> order;  ///< Of deployment, by which ties are broken.
  /// The line goes first, so that shooters can keep behind it.
  BySide<std::vector<std::size_t>> turn_order;
  BySide<std::vector<Command>> commands;  ///< Empty for a side with no general.
  BySide<Retreat> retreat;
  std::vector<Timers> timers;  ///< By unit, at the start, if the battle has effects.

 private:
  void muster(const D20Rules& book, const BySide<Force>& forces);
  void arm_against_each_armor(const D20Rules& book);

  std::deque<StatsByArmor> stats_;  // Units point into it.
  BySide<std::array<std::vector<Tile>, 4>> places_;
};

}  // namespace sandtable::detail::grid

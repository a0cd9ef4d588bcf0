#pragma once

#include <array>
#include <optional>
#include <vector>

#include "battle/grid/deployment.hpp"
#include "battle/grid/kind.hpp"
#include "battle/grid/policy/appraisal.hpp"
#include "rules/effects/timers.hpp"
#include "sandtable/rules/terms.hpp"

namespace sandtable::detail::grid {

/// What one unit of one army brings to every trial.
struct UnitParams {
  int kind = 0;
  Orders orders;
  bool looks_ahead = false;
  d20::Combatant as_ordered;  ///< As it would fight a duel in its stance.
};

/// A d20 battle, worked out once for all its trials: everything that the dice cannot change.
class Setup {
 public:
  /// Throws InputError if `survey` finds a flaw.
  Setup(const Rules& book, const BySide<Force>& forces, Field place, const Terms& terms);
  Setup(const Setup&) = delete;
  Setup& operator=(const Setup&) = delete;

  [[nodiscard]] const std::vector<Tile>& places(Side side, const Opening& opening) const {
    return places_[side][coins_of(side, opening)];
  }
  /// Its units in the order of deployment, by which ties are broken.
  [[nodiscard]] const std::vector<int>& order(Side side, const Opening& opening) const {
    return orders_[side][coins_of(side, opening)];
  }
  [[nodiscard]] std::size_t size_of(Side side) const { return sizes_[side]; }

  [[nodiscard]] const UnitParams& params(int unit) const {
    return unit_params[static_cast<std::size_t>(unit)];
  }
  [[nodiscard]] const Kind& kind(int number) const {
    return kinds[static_cast<std::size_t>(number)];
  }
  [[nodiscard]] const Kind& kind_of(Terrain structure) const {
    return kind(structure == Terrain::gate ? 1 : 0);
  }

  /// What a side has to seize or destroy. The defender has nothing.
  [[nodiscard]] std::optional<Tile> objective_for(Side side) const {
    return side != field.defender ? field.objective : std::nullopt;
  }

  D20Combat combat;
  DamageRules damage;
  BattleRules rules;
  std::optional<int> room;
  int max_rounds;
  First first;
  Field field;
  Ground ground;
  bool is_open = true;         ///< Every tile is.
  bool has_obstacles = false;  ///< Tiles that cannot be walked on.
  std::vector<Tile> structures;
  FightEffects effects;
  std::vector<Kind> kinds;              ///< The wall, the gate, and then each side's.
  std::vector<UnitParams> unit_params;  ///< Side a's, then side b's.
  BySide<std::vector<int>> givers;      ///< The units that have effects for allies.
  BySide<Retreat> retreat;
  BySide<int> search_budget{};  ///< 0 for a side in which no unit looks ahead.
  std::vector<Timers> timers;   ///< By unit, at the start, if the battle has effects.
  Appraisal appraisal;

 private:
  void muster(const D20Rules& book, const BySide<Force>& forces);
  int add_kind(const D20Rules& book, const Unit& unit, Side side);
  void arm_against_each_armor(const D20Rules& book);
  [[nodiscard]] std::vector<int> order_of(Side side, const Force& force,
                                          const Opening& opening) const;
  static std::size_t coins_of(Side side, const Opening& opening) {
    return (opening.left_handed[side] ? 2U : 0U) + (opening.roomier == side ? 1U : 0U);
  }

  BySide<std::size_t> sizes_{};
  BySide<std::array<std::vector<Tile>, 4>> places_;
  BySide<std::array<std::vector<int>, 4>> orders_;
};

}  // namespace sandtable::detail::grid

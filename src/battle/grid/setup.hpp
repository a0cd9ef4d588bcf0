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
    return kind(is_gate(structure) ? 1 : 0);
  }

  /// What a side has to seize or destroy. The defender has nothing.
  [[nodiscard]] std::optional<Tile> objective_for(Side side) const {
    return side != field.defender ? field.objective : std::nullopt;
  }

  [[nodiscard]] const Mission& mission_of(Side side) const { return field.missions[side]; }
  /// How many tiles lie between this one and the edge by which that side escapes.
  [[nodiscard]] int tiles_to_escape(Tile tile, Side side) const {
    const Direction way = opposite(home_of(side, field));
    return std::max(progress(tile, {}, way),
                    progress(tile, {ground.width() - 1, ground.depth() - 1}, way));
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
  bool has_screens = false;    ///< Something may block a line of sight.
  bool has_ranges = false;     ///< Some ground changes the range of shots.
  bool has_missions = false;
  bool asks_angle = false;        ///< Some effect asks who is at a flank or the rear.
  bool has_out_of_reach = false;  ///< Some effect may keep melee off a unit.
  BySide<Terrains> footing{};     ///< Those on which any of a side's units can stand.
  std::vector<Tile> structures;
  FightEffects effects;
  std::vector<Kind> kinds;              ///< The wall, the gate, and then each side's.
  std::vector<UnitParams> unit_params;  ///< Side a's, then side b's.
  BySide<std::vector<int>> givers;      ///< The units that have auras.
  BySide<Retreat> retreat;
  BySide<int> search_budget{};  ///< 0 for a side in which no unit looks ahead.
  std::vector<Timers> timers;   ///< By unit, at the start, if the battle has effects.
  Appraisal appraisal;

 private:
  void look_at_ground();
  void give_orders();
  void see_who_passes_whom();
  void send_late_units_off(Side side, const Force& force, const Opening& opening,
                           std::vector<Tile>& places) const;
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

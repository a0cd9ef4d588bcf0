#pragma once

#include <optional>
#include <vector>

#include "battle/grid/ground.hpp"
#include "rules/d20/duel.hpp"

namespace sandtable::detail::grid {

inline constexpr int nobody = -1;

/// Something that strikes and is struck: a structure, a piece of equipment, or all copies of one
/// unit in one army.
struct Kind {
  int number = 0;  ///< Its place in the setup.
  Side side = Side::a;
  int count = 0;         ///< Of copies. It is 0 for all but units.
  d20::Combatant stats;  ///< For all but its damage, which depends on the target.
  bool flies = false;
  bool two_fronts = false;
  bool besieges = false;
  bool carries = false;
  bool is_marked = false;  ///< The enemy wins once no copy of it stands.
  int retaliations = 0;
  Terrains footing;
  std::vector<int> priorities;  ///< By an enemy's kind. Empty if it has no `targets`.
  std::vector<bool> passes;  ///< Likewise, whether it may pass through one. Empty if through none.
  int ward = nobody;         ///< The kind that it guards, if it does not guard the next.
  std::optional<Tile> post;
  int gear = nobody;  ///< The kind of its equipment, which has the numbers below.
  Equipment equipment;
  const UnitEffects* effects = nullptr;  ///< Null for a thing, or if the battle has none.
  std::size_t armor = 0;  ///< Targets with the same damage reduction share this number.
  std::vector<d20::Combatant> by_armor;
  Unit unit;

  [[nodiscard]] bool is(UnitType type) const { return stats.type == type; }
  [[nodiscard]] int priority_of(int kind) const {
    return priorities.empty() ? 0 : priorities[static_cast<std::size_t>(kind)];
  }
  [[nodiscard]] bool guards() const { return ward != nobody || post; }
  [[nodiscard]] bool has_ram() const { return equipment.ram.damage > 0; }
  /// Whether it can make a way through a wall.
  [[nodiscard]] bool breaches() const { return besieges || has_ram() || equipment.bridges; }
  [[nodiscard]] const d20::Combatant& against(const Kind& target) const {
    return by_armor[target.armor];
  }
};

}  // namespace sandtable::detail::grid

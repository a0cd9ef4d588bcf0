#pragma once

#include <optional>
#include <span>
#include <vector>

#include "base/contains.hpp"
#include "rules/behaviours.hpp"
#include "sandtable/rules/unit.hpp"
#include "sandtable/study/study.hpp"

namespace sandtable::detail {

/// How a unit is told to fight. The doctrine is never `lookahead`.
struct Orders {
  std::optional<Stance> stance;  ///< Without one, it decides for itself.
  Doctrine doctrine = Doctrine::combined;

  bool operator==(const Orders&) const = default;
};

/// An army about to be fielded.
struct Force {
  std::vector<const Unit*> units;
  int leadership = 0;
  Doctrine doctrine = Doctrine::combined;
  Retreat retreat{};
  bool deploys_as_listed = false;
  std::vector<const Unit*> deploys_first{};
  /// For some kinds of unit, in place of what the study gives them.
  std::vector<std::pair<const Unit*, Orders>> plan{};
  bool has_general = true;  ///< Without one, `lookahead` plays as `combined`.
  int search_budget = default_search_budget;

  [[nodiscard]] Doctrine written_doctrine_of(const Unit& unit) const {
    return unit.build.doctrine.value_or(doctrine);
  }
  [[nodiscard]] bool looks_ahead(const Unit& unit) const {
    return has_general && written_doctrine_of(unit) == Doctrine::lookahead;
  }
  /// `position` may be null.
  [[nodiscard]] Orders orders_of(const Unit& unit, const UnitPosition* position = nullptr) const;
  /// As reports give it.
  [[nodiscard]] Doctrine doctrine_of(const Unit& unit, const UnitPosition* position) const {
    return looks_ahead(unit) ? Doctrine::lookahead : orders_of(unit, position).doctrine;
  }

  /// Its places in the list, in the order in which they deploy and act. Unless it asks, the order
  /// of the list has no part in it: types keep together, and copies go by their `tiles`, if any.
  [[nodiscard]] std::vector<std::size_t> deployment_order(std::span<const Tile> tiles = {}) const;
};

Force force_of(const Study& study, const Army& army);

/// Both armies' units, without their copies.
std::vector<const Unit*> kinds_in(const BySide<Force>& forces);

/// How much a unit's `targets` want that enemy struck: 0 if they do not list it, and the most for
/// the first that they list.
int priority_of(const Unit& enemy, const Unit& unit);

/// In a round, on the grid.
inline int retaliations_of(const Unit& unit, const D20Combat& rules) {
  return rules.retaliations * (has(unit, Behaviour::two_fronts) ? 2 : 1);
}

/// Stronger units come first. No two of a study's are equal.
bool goes_before(const Unit& one, const Unit& other);

/// The health or Unit Strength that a unit has in a position.
int left_in(const UnitPosition& position, const Unit& unit, System system);

/// Whether it has a condition that only a turn which has begun can give.
bool is_in_its_turn(const UnitPosition& unit);

inline bool has_left(const UnitPosition& unit) {
  return unit.fate != Fate::standing || contains(unit.conditions, BattleCondition::escaped);
}

/// Whether it has yet to come onto the field. `position` may be null.
inline bool is_awaited(const Unit& unit, const UnitPosition* position) {
  return unit.build.arrives &&
         (position == nullptr ||
          (!position->tile && position->engaged.empty() && !has_left(*position)));
}

bool has_tiles_in_position(const Field& field, Side side);

/// Null unless the battle is in progress.
inline const UnitPosition* position_in(const Field& field, Side side, std::size_t unit) {
  return field.position ? &field.position->units[side].at(unit) : nullptr;
}
inline const UnitPosition* position_in(const Matchup& matchup, Side side, std::size_t unit) {
  return matchup.field ? position_in(*matchup.field, side, unit) : nullptr;
}

}  // namespace sandtable::detail

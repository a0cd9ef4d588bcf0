#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "sandtable/rules/tile.hpp"
#include "sandtable/rules/unit.hpp"
#include "sandtable/rules/vocabulary.hpp"

namespace sandtable {

/// When an army gives up the field. It does so at the end of a round in which either holds.
struct Retreat {
  std::optional<int> after_round;
  std::optional<Decimal> at_percent_lost;
  LossMeasure by = LossMeasure::health;

  [[nodiscard]] bool is_planned() const { return after_round || at_percent_lost; }
};

/// The work that `lookahead` may spend on a d20 battle, in plain battles.
inline constexpr int default_search_budget = 1'000;

struct Army {
  std::string name;
  std::vector<std::size_t> units;    ///< Indexes into the study's units, once for each copy.
  int leadership = 0;                ///< 3d6: its commander's, on top of each unit's own.
  std::optional<Doctrine> doctrine;  ///< If empty, it is `combined`, or best play chooses.
  bool deploys_as_listed = false;
  std::vector<std::size_t> deploys_first;  ///< Kinds of unit, in order. The rest go by strength.
  Retreat retreat;
  int search_budget = default_search_budget;

  [[nodiscard]] Doctrine doctrine_as_written() const {
    return doctrine.value_or(Doctrine::combined);
  }
};

/// A quality that has been inflicted on a unit, or an effect that it has spent.
struct Lingering {
  std::string name;          ///< The quality, or the source of the effect.
  std::optional<int> turns;  ///< Empty for the rest of the battle.
  bool is_spent = false;
  std::optional<int> effect;  ///< From 1, among its source's. Empty for all that have a limit.
  std::optional<int> uses;    ///< So far, of one that has more. Empty once it is all spent.
};

/// One unit of a battle in progress. What is left empty is as it was at the start.
struct UnitPosition {
  Fate fate = Fate::standing;  ///< With any other, it has left the field.
  std::optional<Tile> tile;
  std::optional<Edge> facing;
  std::optional<Portion> health_left, strength_left;
  std::vector<BattleCondition> conditions;
  std::vector<Lingering> lingering;
  std::vector<std::size_t> engaged;  ///< Places in the enemy's army. In 3d6 it faces the first.
  Angle angle = Angle::front;        ///< 3d6: where it strikes that one.
  std::optional<Tile> began_at;      ///< From which its room is measured.
  std::optional<Tile> equipment_at;  ///< Or its abandoned engine.
  std::optional<int> equipment_health;
  std::optional<int> movement;  ///< In a turn that has begun, if effects have changed it.
  std::optional<Stance> stance;
  std::optional<Doctrine> doctrine;
  int tiles_moved = 0;  ///< In its latest turn, for effects that ask.
};

struct StructurePosition {
  Tile tile;
  int health = 0;
};

/// A battle in progress.
struct BattlePosition {
  int round = 1;
  std::optional<Side> turn;                   ///< If empty, the round has just begun.
  BySide<std::vector<UnitPosition>> units{};  ///< One for each of the army's.
  std::vector<StructurePosition> structures;  ///< Those that are damaged.
  BySide<std::optional<bool>> left_handed{};  ///< How a side breaks ties. If empty, by a coin.
  bool has_begun = false;  ///< d20: that side's turn has, so its units have bled and healed.
  int lull = 0;            ///< d20: how long no damage has been done, which wears out caution.
};

/// How a side may win, other than by beating the whole of the enemy. It has one of these at most.
struct Mission {
  std::optional<Tile> holds;            ///< As the field's last round ends.
  std::optional<int> escapes;           ///< So many units, by the enemy's edge.
  std::optional<std::string> destroys;  ///< Every copy of the enemy's unit of this name.

  [[nodiscard]] bool is_set() const { return holds || escapes || destroys; }
};

/// Where a d20 battle is fought. What is left empty is worked out.
struct Field {
  std::optional<int> width;            ///< Of a field with no map.
  std::vector<std::string> map;        ///< Rows of terrains' letters, north first.
  Edge a_edge = Edge::south;           ///< Side b has the opposite one.
  BySide<std::vector<Tile>> places{};  ///< On the map, one for each unit.
  Side defender = Side::b;             ///< Its units pass gates, and it holds the objective.
  std::optional<Tile> objective;       ///< A structure to destroy, or a tile to take.
  BySide<Mission> missions{};
  std::optional<int> until;                ///< The round with which a d20 battle ends.
  std::optional<BattlePosition> position;  ///< In either system.
  /// Set if the study gave no distance: that is then the widest up to this at which both armies
  /// fit.
  std::optional<int> widest_gap;
};

}  // namespace sandtable

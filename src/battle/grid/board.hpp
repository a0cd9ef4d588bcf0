#pragma once

#include <limits>
#include <span>
#include <vector>

#include "battle/grid/battle_log.hpp"

namespace sandtable::detail::grid {

/// A unit on the field.
struct UnitState {
  enum class Status : std::uint8_t { standing, broken, gone };

  const UnitParams* params = nullptr;
  const d20::Combatant* stats = nullptr;  ///< For all but its damage, which depends on the target.
  int id = 0;
  Side side = Side::a;
  Status status = Status::standing;
  Direction facing = Direction::north;
  std::uint8_t engaged = 0;  ///< A bit for each direction.
  Tile tile;
  int health = 0;
  int retaliations = 0;
  d20::Conditions conditions;
  std::optional<Tile>
      gear_at;  ///< Its equipment once that is on the field, or its abandoned engine.
  int gear_health = 0;
  Tile began_at;
  int began_with = 0;  ///< Health.
  bool ignores_cover = false;
  bool ignores_difficult = false;
  UnitEnding ending;

  [[nodiscard]] bool stands() const { return status == Status::standing; }
  [[nodiscard]] bool is_diminished() const { return health <= stats->diminished_at; }
  [[nodiscard]] bool is(UnitType type) const { return stats->type == type; }
  [[nodiscard]] bool is_engaged(Direction way) const { return (engaged & bit(way)) != 0; }
  [[nodiscard]] bool faces(Direction way) const {
    return way == facing || (params->two_fronts && way == opposite(facing));
  }
  [[nodiscard]] bool is_behind_gear() const {
    return gear_health > 0 && params->equipment.covers && gear_at == tile;
  }
  [[nodiscard]] bool flies() const { return params->flies && !conditions.manning; }
  [[nodiscard]] int movement() const {
    return conditions.manning ? std::min(stats->movement, params->equipment.movement)
                              : stats->movement;
  }

  static unsigned bit(Direction way) { return 1U << static_cast<unsigned>(way); }
};

/// Who and what is where, in one trial. It keeps its memory from one trial to the next.
class Board {
 public:
  explicit Board(const Setup& setup);

  /// `log` may be null, and `a_health` empty.
  void reset(const Opening& opening, BattleLog* log, std::span<const int> a_health);

  [[nodiscard]] const Setup& setup() const { return setup_; }
  [[nodiscard]] std::span<UnitState> units() { return units_; }
  /// In the army's order.
  [[nodiscard]] std::span<UnitState* const> standing(Side side) const { return standing_[side]; }
  [[nodiscard]] int shooters(Side side) const { return shooters_[side]; }

  /// Forward, its favoured hand, the other, and back: the order in which a side breaks ties.
  [[nodiscard]] const std::array<Direction, 4>& ways(Side side) const { return ways_[side]; }
  [[nodiscard]] Direction toward(const UnitState& unit, Tile tile) const;

  /// What a side has to seize or destroy. The defender has nothing.
  [[nodiscard]] std::optional<Tile> objective_for(Side side) const {
    return side != setup_.field.defender ? setup_.field.objective : std::nullopt;
  }

  [[nodiscard]] Terrain terrain(Tile tile) const { return squares_[tile].terrain; }
  [[nodiscard]] int structure_health(Tile tile) const { return squares_[tile].health; }
  [[nodiscard]] UnitState* at(Tile tile) const { return squares_[tile].occupant; }
  [[nodiscard]] UnitState* enemy_at(Tile tile, Side side) const {
    UnitState* const unit = at(tile);
    return unit != nullptr && unit->side != side ? unit : nullptr;
  }
  /// The standing enemies of `side` that are adjacent to a tile.
  [[nodiscard]] int enemies_beside(Tile tile, Side side) const;

  [[nodiscard]] bool has_footing(Tile tile, Side side) const {
    return is_walkable(terrain(tile)) ||
           (terrain(tile) == Terrain::gate && side == setup_.field.defender);
  }
  [[nodiscard]] bool can_stop(const UnitState& unit, Tile tile) const {
    return has_footing(tile, unit.side) && (at(tile) == nullptr || at(tile) == &unit);
  }
  [[nodiscard]] bool can_pass(const UnitState& unit, Tile tile) const {
    if (unit.flies()) return setup_.ground.contains(tile);
    return has_footing(tile, unit.side) && enemy_at(tile, unit.side) == nullptr;
  }
  [[nodiscard]] int cost_to_leave(const UnitState& unit, Tile tile) const {
    return terrain(tile) == Terrain::difficult && !unit.flies() && !unit.ignores_difficult
               ? setup_.rules.difficult_cost
               : 1;
  }

  /// How much further from its enemy's edge a skirmisher may step.
  [[nodiscard]] int room_behind(const UnitState& unit) const {
    if (!setup_.room) return std::numeric_limits<int>::max();
    return *setup_.room + progress(unit.began_at, unit.tile, ways(unit.side).front());
  }

  void engage(UnitState& unit, Direction way) const;
  /// Ends its engagements, and takes along the equipment that it mans.
  void put(UnitState& unit, Tile tile, Move::Kind how, int tiles = 1);
  void set_status(UnitState& unit, UnitState::Status status, Fate fate);
  /// A wall or gate at 0 health leaves difficult ground.
  void set_structure_health(Tile tile, int health);

  /// These two go up whenever a way may have opened: through a structure, and in any manner.
  [[nodiscard]] int breaches() const { return breaches_; }
  [[nodiscard]] int openings() const { return openings_; }
  void count_opening() { ++openings_; }

  /// Counts every move and blow, so that a standoff shows.
  [[nodiscard]] int stirs() const { return stirs_; }
  void stir() { ++stirs_; }

  [[nodiscard]] bool is_logged() const { return log_ != nullptr; }
  void note(const Move& move) const {
    if (log_ != nullptr) [[unlikely]]
      record(move);
  }
  void record(Event event) const;
  [[nodiscard]] Frame frame() const;

 private:
  struct Square {
    UnitState* occupant = nullptr;
    int health = 0;
    Terrain terrain = Terrain::impassable;
  };

  void lift(UnitState& unit);

  const Setup& setup_;
  TileMap<Square> squares_;
  std::vector<UnitState> units_;
  BySide<std::vector<UnitState*>> standing_;
  BySide<int> shooters_{};
  BySide<std::array<Direction, 4>> ways_{};
  int breaches_ = 0;
  int openings_ = 0;
  int stirs_ = 0;
  BattleLog* log_ = nullptr;
};

}  // namespace sandtable::detail::grid

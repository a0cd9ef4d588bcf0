#pragma once

#include <functional>

#include "battle/grid/field_effects.hpp"
#include "battle/grid/pathfinder.hpp"

namespace sandtable::detail::grid {

using RollD20 = std::function<D20Faces<int>()>;

/// Carries out what a unit has chosen to do, by the rules, and all that follows from it.
class Referee {
 public:
  Referee(Board& board, Pathfinder& paths, RollD20 roll)
      : board_(board), paths_(paths), effects_(board), roll_(std::move(roll)) {}

  void begin_battle();
  /// The unit may bleed to death.
  void begin_turn(UnitState& unit);
  /// Whether time alone has changed some unit since the last call, or will.
  bool has_time_at_work();

  /// Moves as far along the pathfinder's last way as `movement` allows, and no further than the
  /// last tile that it may stop on and that `suits`. Unless it disengages, it draws parting attacks
  /// first. False if it has not moved.
  template <class Suits>
  bool walk(UnitState& unit, int movement, Move::Kind how, Suits suits) {
    const std::vector<Tile>& path = paths_.path();
    std::size_t steps = 0;
    Tile from = unit.tile;
    for (std::size_t i = 0; i < path.size() && movement > 0; from = path[i++]) {
      movement -= board_.cost_to_leave(unit, from);
      // The slowest unit can still leave difficult ground.
      if (movement < 0 && i > 0) break;
      if (board_.terrain(path[i]) == Terrain::gate) board_.count_opening();
      if (board_.can_stop(unit, path[i]) && suits(path[i])) steps = i + 1;
    }
    return steps > 0 && move(unit, path[steps - 1], how, static_cast<int>(steps));
  }
  bool walk(UnitState& unit, int movement, Move::Kind how = Move::Kind::advance) {
    return walk(unit, movement, how, [](Tile) { return true; });
  }

  /// Backs away from `threat` by up to `movement`, to a tile with no other enemy beside it.
  bool back_away(UnitState& unit, Direction threat, int movement, Move::Kind how);

  /// A melee attack on the adjacent enemy that way, its retaliation, and cavalry's step back.
  void attack(UnitState& unit, Direction way);
  void shoot(UnitState& unit, UnitState& target);
  /// An attack on a wall or gate, with the unit's own weapon or with its ram.
  void batter(UnitState& unit, Tile structure, bool with_ram);

  /// A broken unit leaves the field, or shatters if it is cut off.
  void withdraw(UnitState& unit);

  [[nodiscard]] bool has_only_harmless_blows() const { return blows_ > 0 && harm_ == 0; }

 private:
  struct Rolled {
    d20::Struck<int> struck;
    int spare_die;
    int extra_attacks;
  };

  /// What sets a blow apart from others of its kind.
  struct Manner {
    bool is_extra;
    bool flanks;
    bool is_stray;
  };

  /// A participant as it is at this moment.
  struct ParticipantState {
    Participant who;
    int health;
    d20::Conditions conditions;
    bool engaged = false;
    UnitState* unit = nullptr;  ///< Null for equipment or a structure.
  };

  static ParticipantState state_of(UnitState& unit);
  static ParticipantState gear_of(const UnitState& unit);
  [[nodiscard]] ParticipantState structure_at(Tile tile) const;

  Rolled roll(d20::Attack kind, const ParticipantState& striker, const ParticipantState& target,
              Manner manner = {});
  void record(const d20::Situation& at, const ParticipantState& striker,
              const ParticipantState& target, d20::Exchange exchange, Manner manner) const;
  void tick(UnitState& unit);
  Rolled strike_in_melee(d20::Attack kind, UnitState& unit, Direction way, bool is_extra = false);
  /// A shot at whatever is on a tile.
  Rolled fire(UnitState& unit, Tile tile, Manner manner);
  void scatter(UnitState& unit, Tile aimed_at, const Rolled& rolled);
  void suffer(UnitState& unit, UnitState& striker, const d20::Struck<int>& struck);
  static void wound(UnitState& unit, UnitState& striker, int health);
  void shatter(UnitState& unit);
  bool move(UnitState& unit, Tile to, Move::Kind how, int tiles);

  Board& board_;
  Pathfinder& paths_;
  FieldEffects effects_;
  RollD20 roll_;
  int blows_ = 0;
  int harm_ = 0;
  bool has_ticked_ = false;
};

}  // namespace sandtable::detail::grid

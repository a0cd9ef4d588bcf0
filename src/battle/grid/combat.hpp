#pragma once

#include <functional>

#include "battle/grid/field_effects.hpp"
#include "battle/grid/pathfinder.hpp"

namespace sandtable::detail::grid {

using RollD20 = std::function<D20Faces<int>()>;

/// Rolls the blows of a battle for the referee, and carries out all that follows from them.
class Combat {
 public:
  Combat(Board& board, Pathfinder& paths, RollD20 roll)
      : board_(board), paths_(paths), effects_(board), roll_(std::move(roll)) {}

  void begin_battle();
  /// The unit may bleed to death.
  void begin_turn(UnitState& unit);
  /// Whether time alone has changed some unit in this round, or will.
  [[nodiscard]] bool has_time_at_work() const;

  /// A melee attack on the adjacent enemy that way, its retaliation, and cavalry's step back.
  void attack(UnitState& unit, Direction way);
  void shoot(UnitState& unit, UnitState& target);
  void batter(UnitState& unit, Tile tile, bool with_ram);
  void take_parting_attacks(UnitState& unit);

  /// A broken unit leaves the field, or shatters if it is cut off.
  void withdraw(UnitState& unit);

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
  bool wheel_away(UnitState& unit, Direction from);
  static void damage_gear(UnitState& owner, int health);

  Board& board_;
  Pathfinder& paths_;
  FieldEffects effects_;
  RollD20 roll_;
};

}  // namespace sandtable::detail::grid

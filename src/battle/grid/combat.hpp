#pragma once

#include <optional>

#include "battle/grid/blows.hpp"
#include "battle/grid/dice.hpp"

namespace sandtable::detail::grid {

/// Rolls the blows of one action, and carries out all that follows from them but for the choices.
class Combat {
 public:
  Combat(Board& board, Blows& blows, Dice& dice) : board_(board), blows_(blows), dice_(dice) {}

  /// A melee attack on the enemy that it faces, up to any choice of a step back.
  void attack(UnitState& unit);
  /// It forgoes its step back, and so takes the retaliation that this would have escaped.
  void stay_after_attack(UnitState& unit);
  void take_parting_attacks(UnitState& unit);
  void shoot(UnitState& unit, UnitState& target);
  void batter(UnitState& unit, Tile tile, bool with_ram);

 private:
  struct Rolled {
    d20::Struck<int> struck;
    int spare_die;
    int extra_attacks;
    int splash;
    bool bars_retaliation;
  };

  /// One end of a blow that is being rolled.
  struct End {
    Participant who;
    Party party;
    int health;
  };

  [[nodiscard]] End end_of(const UnitState& unit, const Party& party) const;
  [[nodiscard]] End gear_of(const UnitState& unit) const;
  [[nodiscard]] End structure_at(Tile tile) const;

  Rolled roll(const End& striker, const End& target, Manner manner);
  /// Gives the blow its damage, and gives the effects whose chances have not failed.
  EffectSpan roll_extra_dice(const TabledBlow& tabled, const d20::Combatant& striker,
                             d20::Attack attack, d20::Blow& blow, std::vector<int>& faces);
  void record(const End& striker, const End& target, Manner manner, d20::Exchange exchange,
              EffectSpan effects) const;
  Rolled strike_unit(UnitState& unit, UnitState& target, Manner manner);
  Rolled strike_in_melee(d20::Attack attack, UnitState& unit, Direction way, bool is_extra = false);
  void take_retaliation(UnitState& unit);
  /// A shot at whatever is on a tile.
  Rolled fire(UnitState& unit, Tile tile, Manner manner);
  void splash(UnitState& unit, const UnitState& target, int tiles, Manner manner);
  void scatter(UnitState& unit, Tile aimed_at, const Rolled& rolled);

  Board& board_;
  Blows& blows_;
  Dice& dice_;
};

/// Whether the striker's attack on the target, which splashes so many tiles, strikes the unit too.
inline bool is_splashed(const UnitState& unit, const UnitState& striker, const UnitState& target,
                        int tiles) {
  return (unit.stands() || unit.is_broken()) && unit.id != striker.id && unit.id != target.id &&
         distance(unit.tile, target.tile) <= tiles;
}

/// Takes health from a unit, and credits it to an enemy that has dealt it.
inline void wound(UnitState& unit, UnitState& striker, int health_left) {
  if (striker.side != unit.side) striker.dealt += unit.health - health_left;
  unit.health = health_left;
}

}  // namespace sandtable::detail::grid

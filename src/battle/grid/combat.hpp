#pragma once

#include <optional>

#include "battle/grid/ticks.hpp"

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
  /// A blow that an effect gives it. Like one of a splash, it engages nobody and is not answered.
  void strike_freely(UnitState& unit, UnitState& target);
  [[nodiscard]] Ticks ticks() const { return {board_, blows_, dice_}; }
  [[nodiscard]] Dice& dice() const { return dice_; }

 private:
  struct Rolled {
    /// A toss may keep the blow from being struck.
    enum class Stopped : std::uint8_t { no, lost, forestalled };

    d20::Struck<int> struck;
    int spare_die = 0;
    int extra_attacks = 0;
    int splash = 0;
    bool bars_retaliation = false;
    bool assures_retaliation = false;
    Stopped stopped = Stopped::no;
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
  Rolled toss_and_roll(const End& striker, const End& target, Manner manner,
                       const TabledBlow& expected);
  Rolled land(const End& striker, const End& target, Manner manner, const TabledBlow& tabled,
              EffectSpan counted, const TabledBlow& expected, int second_morale_die = 0);
  /// Gives the blow its damage, and gives the effects whose chances have not failed.
  EffectSpan roll_extra_dice(const TabledBlow& tabled, EffectSpan counted,
                             const d20::Combatant& striker, d20::Attack attack, d20::Blow& blow,
                             std::vector<int>& faces);
  void record(const End& striker, const End& target, Manner manner, d20::Exchange exchange,
              EffectSpan effects) const;
  /// False if what that sets off has ended the attack.
  bool set_on(UnitState& unit, UnitState& target, Manner manner);
  Rolled strike_unit(UnitState& unit, UnitState& aimed_at, Manner manner);
  Rolled strike_in_melee(d20::Attack attack, UnitState& unit, Direction way, bool is_extra = false,
                         bool is_answered = false);
  void take_retaliation(UnitState& unit);
  /// A shot at whatever is on a tile.
  Rolled fire(UnitState& unit, Tile tile, Manner manner);
  void splash(UnitState& unit, const UnitState& target, int tiles, Manner manner);
  /// Where a shot goes that has missed.
  void scatter(UnitState& unit, Tile aimed_at, const Rolled& rolled);
  void hit_friend(UnitState& unit, Tile aimed_at);
  void stray(UnitState& unit, Tile tile);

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

}  // namespace sandtable::detail::grid

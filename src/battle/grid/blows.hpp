#pragma once

#include "battle/grid/blow_table.hpp"
#include "battle/grid/board.hpp"

namespace sandtable::detail::grid {

/// Looks up the blows between a board's units. It shows effects what only a map has: allies, flanks
/// and terrain. A unit that it is given may be a copy that has been put on another tile.
class Blows {
 public:
  explicit Blows(const Board& board) : board_(board), table_(board.setup()) {}

  /// A result that has gifts from allies holds until the next call for the same end of a blow.
  Party as_striker(const UnitState& unit) { return party_of(unit, for_striker_); }
  Party as_target(const UnitState& unit) { return party_of(unit, for_target_); }

  /// Both ends of a blow between two units. In melee both are engaged.
  std::array<Party, 2> parties_of(const UnitState& striker, const UnitState& target,
                                  d20::Attack attack) {
    std::array parties{as_striker(striker), as_target(target)};
    if (attack != d20::Attack::shot) parties[0].engaged = parties[1].engaged = true;
    if (parties[0].timers != nullptr) {
      parties[0].flanking = flanks(striker, target);
      parties[1].flanking = flanks(target, striker);
    }
    return parties;
  }

  [[nodiscard]] Manner manner_of(const UnitState& striker, const UnitState& target,
                                 d20::Attack attack) const {
    if (attack == d20::Attack::shot) return {attack, distance(striker.tile, target.tile)};
    return {attack, 1, !board_.faces(target, way_between(target.tile, striker.tile))};
  }

  /// The result holds until the table is next asked.
  const TabledBlow& between(const UnitState& striker, const UnitState& target, d20::Attack attack) {
    const std::array<Party, 2> parties = parties_of(striker, target, attack);
    return table_.find(parties[0], parties[1], manner_of(striker, target, attack));
  }

  BlowTable& table() { return table_; }

 private:
  Party party_of(const UnitState& unit, EffectList& from_allies) const {
    const Kind& kind = board_.kind(unit);
    Party party{&kind, unit.conditions, unit.engaged != 0, board_.is_diminished(unit)};
    if (kind.effects != nullptr) show_surroundings(unit, from_allies, party);
    return party;
  }
  void show_surroundings(const UnitState& unit, EffectList& from_allies, Party& party) const;
  [[nodiscard]] bool flanks(const UnitState& unit, const UnitState& enemy) const;

  const Board& board_;
  BlowTable table_;
  EffectList for_striker_, for_target_;
};

}  // namespace sandtable::detail::grid

#pragma once

#include <algorithm>

#include "battle/grid/blow_table.hpp"
#include "battle/grid/board.hpp"
#include "battle/grid/sight.hpp"

namespace sandtable::detail::grid {

inline constexpr States of_neighbours =
    state_if(State::outnumbering) | state_if(State::surrounding);

/// Looks up the blows between a board's units. It shows effects what only a map has: auras, flanks
/// and terrain. A unit that it is given may be a copy that has been put on another tile.
class Blows {
 public:
  explicit Blows(const Board& board) : board_(board), table_(board.setup()) {}

  /// A result that has received effects holds until the next call for the same end of a blow.
  Party as_striker(const UnitState& unit) { return party_of(unit, for_striker_); }
  Party as_target(const UnitState& unit) { return party_of(unit, for_target_); }

  /// Both ends of a blow between two units. In melee both are engaged, but for one that is only
  /// splashed.
  std::array<Party, 2> parties_of(const UnitState& striker, const UnitState& target,
                                  d20::Attack attack, bool is_splash = false) {
    std::array parties{as_striker(striker), as_target(target)};
    if (attack != d20::Attack::shot) {
      parties[0].engaged = true;
      parties[1].engaged = parties[1].engaged || !is_splash;
    }
    if (parties[0].timers != nullptr) {
      see_friends(striker, target, parties[0]);
      see_friends(target, striker, parties[1]);
    }
    return parties;
  }

  [[nodiscard]] Manner manner_of(const UnitState& striker, const UnitState& target,
                                 d20::Attack attack) const {
    if (attack == d20::Attack::shot)
      return {
          .attack = attack,
          .distance =
              std::max(1, distance(striker.tile, target.tile) - board_.range_from(striker.tile)),
          .is_over_wall = sight_of(striker, striker.tile, target.tile, board_) == Sight::over_wall};
    const Direction way = way_between(target.tile, striker.tile);
    const bool flanks = !board_.faces(target, way);
    return {.attack = attack,
            .flanks = flanks,
            .is_at_rear = flanks && board_.setup().asks_angle && way == opposite(target.facing)};
  }

  /// The result holds until the table is next asked.
  const TabledBlow& between(const UnitState& striker, const UnitState& target, d20::Attack attack) {
    const std::array<Party, 2> parties = parties_of(striker, target, attack);
    return table_.find(parties[0], parties[1], manner_of(striker, target, attack));
  }

  /// Whether no effect keeps the unit from a melee attack on the target, once it has gone to
  /// `from`.
  bool may_close(const UnitState& unit, Tile from, const UnitState& target) {
    if (!board_.setup().has_out_of_reach) return true;
    return (from == unit.tile && unit.is_engaged(way_between(from, target.tile))) ||
           !is_out_of_reach(board_.setup().effects, as_target(target), as_striker(unit), counted_);
  }

  /// How far off it can shoot that target, from where it is.
  int reach_against(const UnitState& shooter, const UnitState& target) {
    const int reach = board_.stats(shooter).reach;
    return board_.range_from(shooter.tile) +
           (board_.setup().effects.distances.empty()
                ? reach
                : d20::reach_left(board_.setup().effects, as_striker(shooter).bearer(),
                                  as_target(target).bearer(), reach));
  }

  /// For a blow that an effect gives it.
  [[nodiscard]] Manner free_blow(const UnitState& striker, const UnitState& target) const {
    const int tiles = distance(striker.tile, target.tile);
    const bool shoots =
        board_.kind(striker).is(UnitType::artillery) || (board_.stats(striker).shoots && tiles > 1);
    return Manner{.attack = shoots ? d20::Attack::shot : d20::Attack::melee,
                  .distance = shoots ? tiles : 1,
                  .is_free = true}
        .as_splash();
  }

  [[nodiscard]] bool has_run_out(const UnitState& unit) const {
    const Kind& kind = board_.kind(unit);
    return board_.setup().effects.has_tosses && !kind.is(UnitType::artillery) &&
           detail::has_run_out(*kind.effects,
                               board_.state().timers[static_cast<std::size_t>(unit.id)]);
  }

  [[nodiscard]] bool keeps_move(const UnitState& unit) {
    return board_.setup().effects.has_kept_moves && as_striker(unit).bearer().keeps_move();
  }

  /// A list for a caller to overwrite. It holds until `may_close` is next asked.
  EffectList& scratch() { return counted_; }
  BlowTable& table() { return table_; }

 private:
  Party party_of(const UnitState& unit, EffectList& received) const {
    const Kind& kind = board_.kind(unit);
    Party party{&kind, unit.conditions, unit.engaged != 0, board_.is_diminished(unit)};
    if (kind.effects != nullptr) show_surroundings(unit, received, party);
    return party;
  }
  void add_auras(const UnitState& unit, Side givers, EffectList& received) const;
  void show_surroundings(const UnitState& unit, EffectList& received, Party& party) const;
  void see_friends(const UnitState& unit, const UnitState& enemy, Party& party) const;

  const Board& board_;
  BlowTable table_;
  EffectList for_striker_, for_target_, counted_;
};

}  // namespace sandtable::detail::grid

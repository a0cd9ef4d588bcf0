#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "battle/grid/action.hpp"
#include "battle/grid/battle_log.hpp"
#include "battle/grid/setup.hpp"
#include "rules/d20/turn.hpp"

namespace sandtable::detail::grid {

/// A battle's state, with the look-ups that make it quick to read. Policies get it as a constant,
/// and only the referee changes it. It keeps its memory from one trial to the next.
class Board {
 public:
  explicit Board(const Setup& setup);
  Board(const Board&) = delete;
  Board& operator=(const Board&) = delete;

  /// Sets out the setup's battle. `a_health` may be empty.
  void deploy(const Opening& opening, std::span<const int> a_health = {});
  void load(const BattleState& state);
  /// `log` may be null.
  void keep_log(BattleLog* log) { log_ = log; }

  [[nodiscard]] const Setup& setup() const { return setup_; }
  [[nodiscard]] const BattleState& state() const { return state_; }
  [[nodiscard]] BattleState& state() { return state_; }
  [[nodiscard]] const UnitState& unit(int id) const {
    return state_.units[static_cast<std::size_t>(id)];
  }
  /// From here on the unit counts as changed.
  [[nodiscard]] UnitState& unit(int id) {
    const auto number = static_cast<std::size_t>(id);
    changed_[number / 64] |= std::uint64_t{1} << number % 64;
    has_changes_ = true;
    return state_.units[number];
  }
  [[nodiscard]] const Kind& kind(const UnitState& unit) const { return setup_.kind(unit.kind); }
  [[nodiscard]] const d20::Combatant& stats(const UnitState& unit) const {
    return kind(unit).stats;
  }
  /// In the order of deployment, as is the next.
  [[nodiscard]] std::span<const int> order(Side side) const {
    return setup_.order(side, state_.opening);
  }
  [[nodiscard]] std::span<const UnitState* const> standing(Side side) const {
    return standing_[side];
  }
  /// How many of its units will arrive before the battle has to end.
  [[nodiscard]] int to_come(Side side) const { return to_come_[side]; }
  [[nodiscard]] int escaped(Side side) const { return escaped_[side]; }
  [[nodiscard]] bool is_to_come(const UnitState& unit) const {
    return unit.is_awaited() && kind(unit).unit.build.arrives <= setup_.max_rounds;
  }
  [[nodiscard]] bool is_beaten(Side side) const {
    return standing_[side].empty() && to_come_[side] == 0;
  }
  /// Whether some unit of that side is on the field, and does not stand.
  [[nodiscard]] bool has_fallen(Side side) const { return fallen_[side] > 0; }
  /// The first of a side's units that is broken, or shattering. It may be null.
  [[nodiscard]] const UnitState* first_that_is(UnitState::Status status, Side side) const {
    return has_fallen(side) ? find_first(status, side) : nullptr;
  }
  [[nodiscard]] const UnitState* shattering() const {
    const UnitState* const own = first_that_is(UnitState::Status::shattering, state_.acting);
    return own != nullptr ? own
                          : first_that_is(UnitState::Status::shattering, enemy_of(state_.acting));
  }

  /// Forward, its favoured hand, the other, and back: the order in which a side breaks ties.
  [[nodiscard]] const std::array<Direction, 4>& ways(Side side) const { return ways_[side]; }
  [[nodiscard]] Direction toward(Side side, Tile from, Tile to) const;

  [[nodiscard]] Terrain terrain(Tile tile) const { return squares_[tile].terrain; }
  /// Of a wall or gate that the map has.
  [[nodiscard]] int structure_health(Tile tile) const {
    return state_.structures[squares_[tile].structure];
  }
  [[nodiscard]] bool is_empty(Tile tile) const { return squares_[tile].occupant == nobody; }
  [[nodiscard]] const UnitState* at(Tile tile) const {
    return is_empty(tile) ? nullptr : &unit(squares_[tile].occupant);
  }
  [[nodiscard]] UnitState* at(Tile tile) {
    return is_empty(tile) ? nullptr : &unit(squares_[tile].occupant);
  }
  [[nodiscard]] const UnitState* enemy_at(Tile tile, Side side) const {
    const UnitState* const unit = at(tile);
    return unit != nullptr && unit->side != side ? unit : nullptr;
  }
  /// The enemy of `side` whose equipment is on a tile, if any.
  [[nodiscard]] const UnitState* owner_of_gear_at(Tile tile, Side side) const;
  /// Whether a standing enemy of `side` is adjacent to a tile.
  [[nodiscard]] bool is_beside_enemy(Tile tile, Side side) const;

  [[nodiscard]] bool has_footing(Tile tile, const UnitState& unit) const {
    return unit.footing.has(terrain(tile));
  }
  /// Whether it may walk over the tile: it has footing, and no enemy is there.
  [[nodiscard]] bool admits(Tile tile, const UnitState& unit) const {
    const Square& square = squares_[tile];
    return unit.footing.has(square.terrain) && (square.bars & bit_of(unit.side)) == 0;
  }
  // The same two for any unit of a side.
  [[nodiscard]] bool has_footing(Tile tile, Side side) const {
    return setup_.footing[side].has(terrain(tile));
  }
  [[nodiscard]] bool admits(Tile tile, Side side) const {
    return has_footing(tile, side) && (squares_[tile].bars & bit_of(side)) == 0;
  }
  [[nodiscard]] bool can_stop(const UnitState& unit, Tile tile) const {
    return admits(tile, unit) && (is_empty(tile) || tile == unit.tile);
  }
  /// Whether it could stop there, and is not there already.
  [[nodiscard]] bool is_free_for(const UnitState& unit, Tile tile) const {
    return admits(tile, unit) && is_empty(tile);
  }
  [[nodiscard]] bool flies(const UnitState& unit) const {
    return kind(unit).flies && !unit.conditions.manning;
  }
  [[nodiscard]] bool can_pass(const UnitState& unit, Tile tile) const {
    return admits(tile, unit) || (flies(unit) && setup_.ground.contains(tile)) ||
           tramples(unit, tile);
  }
  /// Whether an effect lets it pass through the enemy on a tile.
  [[nodiscard]] bool tramples(const UnitState& unit, Tile tile) const {
    const std::vector<bool>& passes = kind(unit).passes;
    return !passes.empty() && has_footing(tile, unit) && !is_empty(tile) &&
           passes[static_cast<std::size_t>(at(tile)->kind)];
  }
  [[nodiscard]] int cost_to_leave(const UnitState& unit, Tile tile) const {
    const Terrain left = terrain(tile);
    return left.cost > 1 && !flies(unit) && !unit.unslowed.has(left) ? left.cost : 1;
  }
  [[nodiscard]] int movement(const UnitState& unit) const {
    const Kind& its = kind(unit);
    const int free = unit.movement > 0 ? unit.movement : its.stats.movement;
    const int own = unit.conditions.manning ? std::min(free, its.equipment.movement) : free;
    return setup_.is_open ? own : std::max(1, own + terrain(unit.tile).movement);
  }
  /// The tiles by which a target counts as nearer, for a shot from this one.
  [[nodiscard]] int range_from(Tile tile) const {
    return setup_.has_ranges ? setup_.ground.rules_of(terrain(tile)).range : 0;
  }
  /// In one turn, by two moves or a run.
  [[nodiscard]] int furthest_move(const UnitState& unit) const {
    return movement(unit) * std::max(2, stats(unit).run_multiple);
  }

  [[nodiscard]] bool is_diminished(const UnitState& unit) const {
    return unit.health <= stats(unit).diminished_at;
  }
  [[nodiscard]] bool faces(const UnitState& unit, Direction way) const {
    return way == unit.facing || (way == opposite(unit.facing) && kind(unit).two_fronts);
  }
  /// Against a melee attack from that way.
  [[nodiscard]] bool would_retaliate(const UnitState& unit, Direction way,
                                     bool is_assured = false) const {
    const bool is_ready = is_assured ? kind(unit).retaliations > 0
                                     : unit.retaliations > 0 &&
                                           (faces(unit, way) || setup_.rules.retaliates_to_flanks);
    return unit.stands() && is_ready &&
           retaliates(d20::Attack::melee, stats(unit), unit.conditions);
  }
  /// The unit that it is engaged with that way, if that one can strike it.
  [[nodiscard]] const UnitState* holder_of(const UnitState& unit, Direction way) const {
    const UnitState* const enemy = unit.is_engaged(way) ? at(step(unit.tile, way)) : nullptr;
    return enemy != nullptr && enemy->stands() && !kind(*enemy).is(UnitType::artillery) ? enemy
                                                                                        : nullptr;
  }

  /// Whether it is engaged with an enemy that stands, other than the one that may be given.
  [[nodiscard]] bool is_held(const UnitState& unit, const UnitState* but_by = nullptr) const {
    return unit.engaged != 0 && std::ranges::any_of(every<Direction>(), [&](Direction way) {
             if (!unit.is_engaged(way)) return false;
             const UnitState* const enemy = at(step(unit.tile, way));
             return enemy != but_by && enemy->stands();
           });
  }
  /// Whether it is a shooter with no weapon for the melee that it is in.
  [[nodiscard]] bool is_pinned(const UnitState& unit) const {
    return unit.engaged != 0 && !has_melee_weapon(stats(unit).type);
  }

  /// Whether it can still make a way through a wall.
  [[nodiscard]] bool can_breach(const UnitState& unit) const {
    return kind(unit).besieges || (kind(unit).breaches() && unit.gear_health > 0);
  }

  /// Artillery aims at the tile, which cover does not hide.
  [[nodiscard]] bool sees_into_cover(const UnitState& shooter) const {
    return shooter.ignores_cover || kind(shooter).is(UnitType::artillery);
  }
  [[nodiscard]] bool is_behind_gear(const UnitState& unit) const {
    return unit.gear_health > 0 && kind(unit).equipment.covers && unit.gear_at == unit.tile;
  }
  [[nodiscard]] bool is_shielded_by_melee(const UnitState& unit) const {
    return !setup_.rules.shoots_into_melee && is_held(unit);
  }
  /// From a tile that has it in reach and in sight.
  [[nodiscard]] bool can_shoot_at(const UnitState& shooter, const UnitState& target) const {
    return (!terrain(target.tile).is_cover || sees_into_cover(shooter)) &&
           (!is_behind_gear(target) || kind(shooter).besieges) && !is_shielded_by_melee(target);
  }

  /// A hash of the structures that are open.
  [[nodiscard]] std::uint64_t ground_key() const { return ground_key_; }

  // For the one reader that keeps its own view of the units. Each says what has happened since it
  // was last called.
  [[nodiscard]] bool has_changes() const { return has_changes_; }
  /// Whether a state has been deployed or loaded.
  [[nodiscard]] bool take_is_reset() const { return std::exchange(is_reset_, false); }
  /// Calls `visit` with each unit that may have changed.
  template <class Visit>
  void take_changes(Visit visit) const {
    has_changes_ = false;
    for (int first = 0; std::uint64_t & word : changed_) {
      for (; word != 0; word &= word - 1) visit(unit(first + std::countr_zero(word)));
      first += 64;
    }
  }

  void engage(UnitState& unit, Direction way);
  /// Ends its engagements, and takes along the equipment that it mans.
  void put(UnitState& unit, Tile tile, Move::Kind how, int tiles = 1);
  /// On the free tile that is nearest, and of those the furthest back. With none, it waits. It
  /// shuns perilous ground, unless it is sent there.
  void bring_on(UnitState& unit, Tile near, bool is_sent_there);
  void rally(UnitState& unit);
  void set_status(UnitState& unit, UnitState::Status status, Fate fate);
  /// A wall or gate at 0 health leaves difficult ground.
  void set_structure_health(Tile tile, int health);
  /// For every move and blow, so that a standoff shows.
  void stir() { state_.has_stirred = true; }

  [[nodiscard]] bool is_logged() const { return log_ != nullptr; }
  void note(const Move& move) const {
    if (log_ != nullptr) [[unlikely]]
      record(move);
  }
  void record(Event event) const;
  void open_round_in_log(int number) const;
  void close_round_in_log() const;

 private:
  struct Square {
    std::uint32_t structure = 0;
    std::int16_t occupant = nobody;
    Terrain terrain;
    std::uint8_t bars = 0;  ///< The bit of the occupant's enemies.
  };

  [[nodiscard]] const UnitState* find_first(UnitState::Status status, Side side) const;
  void clear_squares();
  void fill_look_ups();
  void list_units(Side side);
  void set_terrain(Tile tile, Terrain terrain);
  void set_occupant(Tile tile, const UnitState* unit);
  void lift(UnitState& unit);
  void enter(UnitState& unit, Tile tile);

  const Setup& setup_;
  BattleState state_;
  TileMap<Square> squares_;
  BySide<std::vector<const UnitState*>> standing_;
  BySide<int> fallen_{};  // On the field, and not standing.
  BySide<int> to_come_{};
  BySide<int> escaped_{};
  BySide<std::array<Direction, 4>> ways_{};
  std::uint64_t ground_key_ = 2;
  mutable std::vector<std::uint64_t> changed_;  // A bit for each unit.
  mutable bool has_changes_ = false;
  mutable bool is_reset_ = false;
  BattleLog* log_ = nullptr;
};

}  // namespace sandtable::detail::grid

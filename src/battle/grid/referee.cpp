#include "battle/grid/referee.hpp"

#include <algorithm>
#include <string_view>

#include "battle/grid/bursts.hpp"
#include "battle/grid/legal.hpp"

namespace sandtable::detail::grid {
namespace {

std::optional<Name> name_in(const FightEffects& effects, std::string_view word) {
  const auto place = std::ranges::find(effects.names, word);
  if (place == effects.names.end()) return std::nullopt;
  return static_cast<Name>(place - effects.names.begin());
}

Move::Kind gait_of(const UnitState& unit, const Action& action, const Board& board) {
  if (action.deed == Deed::run) return Move::Kind::run;
  if (action.deed == Deed::disengage) return Move::Kind::disengage;
  const auto clearance_of = [&](Tile tile) {
    int tiles = DistanceField::far;
    for (const UnitState* enemy : board.standing(enemy_of(unit.side)))
      tiles = std::min(tiles, distance(tile, enemy->tile));
    return tiles;
  };
  // Only a replay tells these two apart.
  const bool is_backward = board.is_logged() && !is_attack(action.deed) &&
                           progress(unit.tile, action.to, board.ways(unit.side).front()) <= 0 &&
                           clearance_of(action.to) > clearance_of(unit.tile);
  return is_backward ? Move::Kind::step_back : Move::Kind::advance;
}

/// What a parting attack sets off may take its tile or its target.
bool is_still_possible(const Action& action, const UnitState& unit, const Board& board) {
  const bool needs_enemy = action.deed == Deed::melee || action.deed == Deed::shoot;
  return unit.tile == action.to &&
         (!needs_enemy || board.enemy_at(action.target, unit.side) != nullptr);
}

}  // namespace

Referee::Referee(Board& board, Paths& paths, Blows& blows)
    : board_(board),
      state_(board.state()),
      paths_(paths),
      blows_(blows),
      cover_(name_in(board.setup().effects, cover_word)),
      difficult_(name_in(board.setup().effects, difficult_word)) {}

void Referee::apply(const Action& action, Dice& dice) {
  Combat combat(board_, blows_, dice);
  UnitState& unit = board_.unit(action.unit);
  if (action.deed == Deed::pursue) {
    shatter(*board_.at(action.target), action.pursuers, action.pursuers != 0 ? &unit : nullptr);
  } else {
    action.deed == Deed::step ? step_back(unit, action.to, combat)
                              : take_turn(unit, action, combat);
    if (board_.setup().has_missions) let_escape(unit);
    state_.actor = unit.is_done() || unit.is_fresh() ? nobody : unit.id;
  }
  go_on(combat);
}

void Referee::let_escape(UnitState& unit) {
  const Setup& setup = board_.setup();
  if (!setup.mission_of(unit.side).escapes || !unit.stands() || unit.engaged != 0 ||
      setup.tiles_to_escape(unit.tile, unit.side) > 0)
    return;
  board_.note({Move::Kind::escape, unit.id, unit.tile});
  board_.set_status(unit, UnitState::Status::escaped, Fate::standing);
}

void Referee::take_turn(UnitState& unit, const Action& action, Combat& combat) {
  Direction facing = action.facing;
  if (!board_.setup().rules.turns_freely)
    facing = action.to != unit.tile ? board_.toward(unit.side, unit.tile, action.to) : unit.facing;
  if (!is_attack(action.deed) && facing != unit.facing) {
    unit.facing = facing;
    board_.note(
        {.kind = Move::Kind::face, .unit = unit.id, .tile = unit.tile, .facing = unit.facing});
  }
  if (action.deed == Deed::reload || (unit.conditions.unloaded && is_shot(action, board_)))
    reload(unit);
  const bool walks = action.to != unit.tile;
  if (walks) walk(unit, action, combat);
  if (unit.stands() && is_still_possible(action, unit, board_))
    return do_deed(unit, action, walks, combat);
  unit.end_turn();
}

void Referee::reload(UnitState& unit) {
  unit.has_move = unit.conditions.unloaded = false;
  board_.stir();
  board_.note({Move::Kind::reload, unit.id, unit.tile});
}

void Referee::walk(UnitState& unit, const Action& action, Combat& combat) {
  const int movement = board_.movement(unit);
  if (distance(unit.tile, action.to) > movement) state_.is_busy = true;
  if (!unit.has_move ||
      (action.deed == Deed::take_up && !paths_.reaches(unit, action.to, movement)))
    unit.has_action = false;
  unit.has_move = false;
  if (action.deed == Deed::run) unit.conditions.run();
  if (action.deed != Deed::disengage && unit.engaged != 0) combat.take_parting_attacks(unit);
  if (!unit.stands() || !board_.is_empty(action.to)) return;

  if (unit.engaged != 0 && !unit.gear_at && board_.kind(unit).is(UnitType::artillery)) {
    unit.gear_at = unit.tile;
    board_.note({Move::Kind::leave_engine, unit.id, unit.tile});
  }
  if (is_attack(action.deed) && blows_.keeps_move(unit)) {
    unit.movement = static_cast<std::int16_t>(
        std::max(0, movement - paths_.cost_to(unit, action.to, movement)));
    unit.has_move = unit.movement > 0;
  }
  const int most = board_.furthest_move(unit);  // The slowest unit leaves any ground for that.
  unit.conditions.move(distance(unit.tile, action.to), board_.setup().effects.most_moved);
  const bool needs_way = board_.is_logged() || !board_.kind(unit).passes.empty();
  const std::vector<Tile> way =
      needs_way ? paths_.way_to(unit, action.to, most) : std::vector<Tile>();
  board_.put(unit, action.to, gait_of(unit, action, board_), static_cast<int>(way.size()));
  for (const Tile tile : way) {
    if (unit.stands() && board_.tramples(unit, tile))
      combat.ticks().set_off(Occasion::has_passed, unit, board_.at(tile));
  }
}

void Referee::do_deed(UnitState& unit, const Action& action, bool has_walked, Combat& combat) {
  const bool is_artillery = board_.kind(unit).is(UnitType::artillery);
  if (is_attack(action.deed)) {
    unit.facing = board_.toward(unit.side, unit.tile, action.target);
    unit.has_action = false;
    if (is_artillery) unit.has_move = false;
  }
  switch (action.deed) {
    case Deed::melee:
      unit.conditions.charging = is_charging_after(d20::Attack::melee, has_walked);
      return combat.attack(unit);
    case Deed::shoot:
      return combat.shoot(unit, *board_.at(action.target));
    case Deed::batter:
    case Deed::ram:
      return combat.batter(unit, action.target, action.deed == Deed::ram);
    case Deed::use:
      unit.has_action = false;
      return combat.ticks().use_power(
          unit, action.power,
          needs_pick(board_.kind(unit).effects->bursts[action.power], *board_.kind(unit).effects)
              ? board_.at(action.target)
              : nullptr);
    case Deed::reload:
      return;
    case Deed::let_go:
      unit.has_move = false;
      unit.lets_go = true;
      board_.stir();
      return board_.note({Move::Kind::let_go, unit.id, unit.tile});
    case Deed::take_up:
      if (is_artillery) unit.gear_at.reset();
      unit.conditions.manning = !is_artillery;
      return board_.note(
          {is_artillery ? Move::Kind::regain : Move::Kind::take_up, unit.id, unit.tile});
    case Deed::brace:
      unit.conditions.braced = true;
      board_.note({Move::Kind::brace, unit.id, unit.tile});
      break;
    case Deed::put_down:
      unit.gear_at = unit.tile;
      board_.stir();
      board_.note({Move::Kind::put_down, unit.id, unit.tile});
      break;
    case Deed::dock:
      board_.note({Move::Kind::dock, unit.id, action.target});
      board_.set_structure_health(action.target, 0);
      board_.stir();
      unit.gear_health = 0;
      unit.conditions.manning = unit.lets_go = false;
      break;
    default:
      break;
  }
  unit.end_turn();
}

void Referee::step_back(UnitState& unit, Tile to, Combat& combat) {
  unit.may_step = false;
  if (to != unit.tile) return board_.put(unit, to, Move::Kind::step_back, distance(unit.tile, to));
  combat.stay_after_attack(unit);
}

void Referee::shatter(UnitState& unit, unsigned pursuers, UnitState* taker) {
  for (const Direction way : board_.ways(unit.side)) {
    const UnitState* const holder = board_.holder_of(unit, way);
    if (holder == nullptr) continue;
    UnitState& enemy = board_.unit(holder->id);
    const bool pursues = (pursuers & bit_of(way)) != 0;
    const d20::Combatant& arms = board_.kind(enemy).against(board_.kind(unit));
    const int damage = pursues ? arms.pursuit_damage : arms.melee_damage.hit;
    wound(unit, enemy, std::max(0, unit.health - damage));
    board_.note(
        {pursues ? Move::Kind::pursue : Move::Kind::harry, enemy.id, unit.tile, unit.id, damage});
    enemy.conditions.pursuing = enemy.conditions.pursuing || pursues;
  }
  if (unit.health == 0) board_.note({Move::Kind::destroyed, unit.id, unit.tile});
  board_.set_status(unit, UnitState::Status::gone,
                    unit.health > 0 ? Fate::shattered : Fate::destroyed);
  if (taker != nullptr && !taker->is_rooted && board_.has_footing(unit.tile, *taker))
    board_.put(*taker, unit.tile, Move::Kind::take_tile);
}

void Referee::withdraw(UnitState& unit) {
  const bool escapes = paths_.can_escape(unit);
  board_.note({escapes ? Move::Kind::withdraw : Move::Kind::cut_off, unit.id, unit.tile});
  escapes ? board_.set_status(unit, UnitState::Status::gone, Fate::withdrew)
          : board_.set_status(unit, UnitState::Status::shattering, Fate::shattered);
}

}  // namespace sandtable::detail::grid

#include "battle/grid/referee.hpp"

#include "rules/d20/aim.hpp"

namespace sandtable::detail::grid {

using d20::Attack;

void Referee::begin_turn(UnitState& unit) {
  unit.conditions.begin_turn();
  unit.retaliations = unit.params->two_fronts ? 2 : 1;
}

Referee::ParticipantState Referee::state_of(const UnitState& unit) {
  return {
      {unit.id, unit.params->stats, unit.tile}, unit.health, unit.conditions, unit.engaged != 0};
}

Referee::ParticipantState Referee::gear_of(const UnitState& unit) {
  return {{unit.id, unit.params->gear, unit.tile}, unit.gear_health};
}

Referee::ParticipantState Referee::structure_at(Tile tile) const {
  return {{nobody, &board_.setup().stats_of(board_.terrain(tile)), tile},
          board_.structure_health(tile)};
}

Referee::Rolled Referee::roll(Attack kind, const ParticipantState& striker,
                              const ParticipantState& target, bool flanks, bool is_stray) {
  const d20::Situation at{
      kind,
      {striker.who.stats->against(*target.who.stats), striker.conditions, striker.engaged},
      {target.who.stats->by_armor.front(), target.conditions, target.engaged},
      distance(striker.who.tile, target.who.tile),
      flanks};
  const D20Combat& rules = board_.setup().combat;
  d20::Blow blow = aim(rules, at);
  D20Faces<int> faces = roll_();
  if (is_stray) {
    // It has landed already: it is a plain hit, and only the morale die is left to roll.
    blow.edge = -1;
    blow.striker_diminished_edge = 0;
    faces.attack = 1;
  }
  const d20::Struck<int> struck = strike(blow, faces, striker.health, target.health);
  ++blows_;
  harm_ += struck.damage > 0 ? 1 : 0;
  board_.stir();

  if (board_.is_logged()) [[unlikely]] {
    d20::BlowModifiers modifiers;
    aim(rules, at, &modifiers);
    itemise_diminished(blow, striker.health, target.health, modifiers);
    const d20::Position position{.distance = at.distance,
                                 .acting = kind == Attack::retaliation ? Side::b : Side::a,
                                 .due = kind};
    board_.record(
        BlowRecord{striker.who,
                   target.who,
                   {0, position, blow, modifiers, faces, {{striker.health, target.health}}, struck},
                   is_stray});
  }
  return {struck, faces.advantage};
}

void Referee::wound(UnitState& unit, UnitState& striker, int health) {
  if (striker.side != unit.side) striker.ending.dealt += unit.health - health;
  unit.health = health;
}

void Referee::suffer(UnitState& unit, UnitState& striker, const d20::Struck<int>& struck) {
  wound(unit, striker, struck.health);
  unit.ending.saw_combat = true;
  if (!struck.out) return;
  if (unit.health == 0) {
    board_.set_status(unit, UnitState::Status::gone, Fate::destroyed);
  } else if (unit.stands() && d20::fate_on_failed_morale(unit.stats->type) == Fate::withdrew) {
    board_.set_status(unit, UnitState::Status::broken, Fate::withdrew);
  } else {
    shatter(unit);
  }
}

void Referee::shatter(UnitState& unit) {
  UnitState* taker = nullptr;
  const bool is_safe_to_pursue = board_.enemies_beside(unit.tile, enemy_of(unit.side)) == 0;
  for (const Direction way : board_.ways(unit.side)) {
    UnitState* const enemy = unit.is_engaged(way) ? board_.at(step(unit.tile, way)) : nullptr;
    if (enemy == nullptr || !enemy->stands() || enemy->is(UnitType::artillery)) continue;
    const bool pursues = is_safe_to_pursue && enemy->engaged == UnitState::bit(opposite(way)) &&
                         enemy->params->doctrine != Doctrine::defend && !enemy->conditions.manning;
    const d20::Combatant& arms = enemy->params->stats->against(*unit.params->stats);
    const int damage = pursues ? arms.pursuit_damage : arms.melee_damage.hit;
    wound(unit, *enemy, std::max(0, unit.health - damage));
    board_.note(
        {pursues ? Move::Kind::pursue : Move::Kind::harry, enemy->id, unit.tile, unit.id, damage});
    enemy->conditions.pursuing = enemy->conditions.pursuing || pursues;
    if (pursues && taker == nullptr && board_.has_footing(unit.tile, enemy->side)) taker = enemy;
  }
  if (unit.health == 0) board_.note({Move::Kind::destroyed, unit.id, unit.tile});
  board_.set_status(unit, UnitState::Status::gone,
                    unit.health > 0 ? Fate::shattered : Fate::destroyed);
  if (taker != nullptr) board_.put(*taker, unit.tile, Move::Kind::take_tile);
}

void Referee::withdraw(UnitState& unit) {
  if (unit.status != UnitState::Status::broken) return;
  const bool escapes = paths_.can_escape(unit);
  board_.note({escapes ? Move::Kind::withdraw : Move::Kind::cut_off, unit.id, unit.tile});
  escapes ? board_.set_status(unit, UnitState::Status::gone, Fate::withdrew) : shatter(unit);
}

bool Referee::strike_in_melee(Attack kind, UnitState& unit, Direction way) {
  UnitState& target = *board_.at(step(unit.tile, way));
  const d20::Struck<int> struck =
      roll(kind, state_of(unit), state_of(target), !target.faces(opposite(way))).struck;
  unit.ending.saw_combat = true;
  suffer(target, unit, struck);
  return struck.hit;
}

void Referee::attack(UnitState& unit, Direction way) {
  UnitState& target = *board_.at(step(unit.tile, way));
  const D20Combat& rules = board_.setup().combat;
  unit.facing = way;
  board_.engage(unit, way);
  const bool wheels =
      strike_in_melee(Attack::melee, unit, way) && wheels_away(*unit.stats, *target.stats);
  if (!target.stands()) return;
  const auto step_back = [&] {
    return back_away(unit, way, rules.cavalry_step, Move::Kind::step_back);
  };
  if (wheels && rules.cavalry_escapes_retaliation && step_back()) return;

  if (target.retaliations > 0 && target.faces(opposite(way)) && !target.conditions.pursuing &&
      !target.is(UnitType::artillery)) {
    --target.retaliations;
    strike_in_melee(Attack::retaliation, target, opposite(way));
  }
  if (wheels && unit.stands()) step_back();
}

Referee::Rolled Referee::fire(UnitState& unit, Tile tile, bool is_stray) {
  UnitState& target = *board_.at(tile);
  if (!target.is_behind_gear()) {
    const Rolled rolled = roll(Attack::shot, state_of(unit), state_of(target), false, is_stray);
    suffer(target, unit, rolled.struck);
    return rolled;
  }
  const Rolled rolled = roll(Attack::shot, state_of(unit), gear_of(target), false, is_stray);
  target.gear_health = rolled.struck.health;
  target.conditions.manning = target.conditions.manning && target.gear_health > 0;
  return rolled;
}

void Referee::scatter(UnitState& unit, Tile aimed_at, const Rolled& rolled) {
  if (rolled.struck.hit || !unit.is(UnitType::artillery)) return;
  const Direction way = board_.ways(unit.side)[static_cast<std::size_t>(rolled.spare_die - 1) % 4];
  const Tile tile =
      step(aimed_at, way, 1 - rolled.struck.margin / board_.setup().rules.scatter_step);
  if (!board_.setup().ground.contains(tile)) return;
  board_.note({Move::Kind::scatter, unit.id, tile});
  if (board_.at(tile) != nullptr && tile != unit.tile && board_.terrain(tile) != Terrain::cover)
    fire(unit, tile, true);
}

void Referee::shoot(UnitState& unit, UnitState& target) {
  const Tile tile = target.tile;
  unit.facing = board_.toward(unit, tile);
  unit.ending.saw_combat = true;
  unit.conditions.unloaded = unit.stats->reloads;
  scatter(unit, tile, fire(unit, tile, false));
}

void Referee::batter(UnitState& unit, Tile structure, bool with_ram) {
  const bool shoots = unit.stats->shoots && !with_ram;
  unit.facing = board_.toward(unit, structure);
  unit.ending.saw_combat = true;
  unit.conditions.unloaded = unit.conditions.unloaded || (shoots && unit.stats->reloads);
  const Rolled rolled = roll(shoots ? Attack::shot : Attack::melee,
                             with_ram ? gear_of(unit) : state_of(unit), structure_at(structure));
  board_.set_structure_health(structure, rolled.struck.health);
  scatter(unit, structure, rolled);
}

bool Referee::move(UnitState& unit, Tile to, Move::Kind how, int tiles) {
  for (const Direction way : board_.ways(unit.side)) {
    if (!unit.is_engaged(way)) continue;
    UnitState& enemy = *board_.at(step(unit.tile, way));
    if (enemy.stands() && !enemy.is(UnitType::artillery))
      strike_in_melee(Attack::parting, enemy, opposite(way));
  }
  if (!unit.stands()) return false;
  unit.facing = board_.toward(unit, to);
  board_.put(unit, to, how, tiles);
  return true;
}

bool Referee::back_away(UnitState& unit, Direction threat, int movement, Move::Kind how) {
  const Direction hand = board_.ways(
      unit.side)[progress({}, step({}, threat), board_.ways(unit.side)[0]) != 0 ? 1 : 0];
  for (const Direction way : {opposite(threat), opposite(hand), hand}) {
    int steps = 0;
    Tile tile = unit.tile;
    for (int left = movement, i = 1; left > 0; ++i) {
      left -= board_.cost_to_leave(unit, tile);
      tile = step(tile, way);
      if ((left < 0 && i > 1) || !board_.can_pass(unit, tile)) break;
      if (board_.can_stop(unit, tile) && board_.enemies_beside(tile, unit.side) == 0) steps = i;
    }
    if (steps == 0) continue;
    if (unit.is(UnitType::artillery) && !unit.gear_at) {
      unit.gear_at = unit.tile;
      board_.note({Move::Kind::leave_engine, unit.id, unit.tile});
    }
    if (!board_.setup().structures.empty()) board_.count_opening();
    board_.put(unit, step(unit.tile, way, steps), how, steps);
    return true;
  }
  return false;
}

}  // namespace sandtable::detail::grid

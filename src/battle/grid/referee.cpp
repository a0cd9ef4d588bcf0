#include "battle/grid/referee.hpp"

#include <algorithm>
#include <utility>

#include "rules/d20/aim.hpp"

namespace sandtable::detail::grid {

using d20::Attack;

void Referee::begin_battle() {
  blows_ = harm_ = 0;
  has_ticked_ = false;
  if (!board_.setup().effects.empty()) effects_.begin_battle();
}

void Referee::begin_turn(UnitState& unit) {
  unit.conditions.begin_turn();
  unit.retaliations = unit.params->two_fronts ? 2 : 1;
  if (unit.params->effects != nullptr) tick(unit);
}

void Referee::tick(UnitState& unit) {
  const EffectSpan counted = effects_.begin_turn(unit);
  if (counted.empty()) return;
  const int before = unit.health;
  unit.health =
      d20::after_tick<int>(before, d20::health_from(counted, EffectKind::bleeds),
                           d20::health_from(counted, EffectKind::heals), unit.stats->health);
  has_ticked_ =
      has_ticked_ || unit.health != before ||
      std::ranges::any_of(counted, [](const CodedEffect* effect) { return effect->rest > 0; });
  if (board_.is_logged()) {
    d20::TickRecord told{0, unit.side, before, unit.health, copies_of(counted)};
    if (told.is_worth_telling()) board_.record(UnitTick{unit.id, std::move(told)});
  }
  if (unit.health == 0) board_.set_status(unit, UnitState::Status::gone, Fate::destroyed);
}

bool Referee::has_time_at_work() {
  return !board_.setup().effects.empty() &&
         (std::exchange(has_ticked_, false) || effects_.counts_down());
}

Referee::ParticipantState Referee::state_of(UnitState& unit) {
  return {{unit.id, unit.params->stats, unit.tile},
          unit.health,
          unit.conditions,
          unit.engaged != 0,
          &unit};
}

Referee::ParticipantState Referee::gear_of(const UnitState& unit) {
  return {{unit.id, unit.params->gear, unit.tile}, unit.gear_health};
}

Referee::ParticipantState Referee::structure_at(Tile tile) const {
  return {{nobody, &board_.setup().stats_of(board_.terrain(tile)), tile},
          board_.structure_health(tile)};
}

Referee::Rolled Referee::roll(Attack kind, const ParticipantState& striker,
                              const ParticipantState& target, Manner manner) {
  const bool has_effects =
      striker.unit != nullptr && target.unit != nullptr && striker.unit->params->effects != nullptr;
  const d20::Situation at{
      kind,
      {striker.who.stats->against(*target.who.stats), striker.conditions, striker.engaged},
      {target.who.stats->by_armor.front(), target.conditions, target.engaged},
      distance(striker.who.tile, target.who.tile),
      manner.flanks,
      has_effects ? effects_.count_in_blow(kind, manner.is_extra, *striker.unit, *target.unit)
                  : EffectSpan()};
  d20::Blow blow = aim(board_.setup().combat, board_.setup().damage, at);
  D20Faces<int> faces = roll_();
  if (manner.is_stray) {
    // It has landed already: it is a plain hit, and only the morale die is left to roll.
    blow.edge = -1;
    blow.striker_diminished_edge = 0;
    blow.advantage = blow.disadvantage = false;
    faces.attack = 1;
  }

  const d20::Struck<int> struck = strike(blow, faces, striker.health, target.health);
  ++blows_;
  harm_ += struck.damage > 0 ? 1 : 0;
  board_.stir();
  if (board_.is_logged()) [[unlikely]]
    record(at, striker, target, {.blow = blow, .faces = faces, .struck = struck}, manner);
  if (has_effects) {
    effects_.settle_blow(*striker.unit, *target.unit, struck.wounds);
    striker.unit->health = struck.striker_health;
  }
  // Only a miss of artillery needs a spare die, and that causes no morale check.
  return {struck, blow.twists.second_die ? faces.morale : faces.advantage,
          how_many(at.effects, EffectKind::extra_attack)};
}

void Referee::record(const d20::Situation& at, const ParticipantState& striker,
                     const ParticipantState& target, d20::Exchange exchange, Manner manner) const {
  aim(board_.setup().combat, board_.setup().damage, at, &exchange.modifiers);
  itemise_diminished(exchange.blow, striker.health, target.health, exchange.modifiers);
  exchange.position = {.distance = at.distance,
                       .acting = at.kind == Attack::retaliation ? Side::b : Side::a,
                       .due = at.kind,
                       .is_extra = manner.is_extra};
  exchange.health = {{striker.health, target.health}};
  exchange.effects = copies_of(at.effects);
  board_.record(BlowRecord{striker.who, target.who, std::move(exchange), manner.is_stray});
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

Referee::Rolled Referee::strike_in_melee(Attack kind, UnitState& unit, Direction way,
                                         bool is_extra) {
  UnitState& target = *board_.at(step(unit.tile, way));
  const Rolled rolled = roll(kind, state_of(unit), state_of(target),
                             {.is_extra = is_extra, .flanks = !target.faces(opposite(way))});
  unit.ending.saw_combat = true;
  suffer(target, unit, rolled.struck);
  return rolled;
}

void Referee::attack(UnitState& unit, Direction way) {
  UnitState& target = *board_.at(step(unit.tile, way));
  const D20Combat& rules = board_.setup().combat;
  unit.facing = way;
  board_.engage(unit, way);
  Rolled last = strike_in_melee(Attack::melee, unit, way);
  for (int more = last.extra_attacks; more > 0 && target.stands(); --more)
    last = strike_in_melee(Attack::melee, unit, way, true);
  const bool wheels = last.struck.hit && wheels_away(*unit.stats, *target.stats);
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

Referee::Rolled Referee::fire(UnitState& unit, Tile tile, Manner manner) {
  UnitState& target = *board_.at(tile);
  if (!target.is_behind_gear()) {
    const Rolled rolled = roll(Attack::shot, state_of(unit), state_of(target), manner);
    suffer(target, unit, rolled.struck);
    return rolled;
  }
  const Rolled rolled = roll(Attack::shot, state_of(unit), gear_of(target), manner);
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
  if (board_.at(tile) != nullptr && tile != unit.tile &&
      (board_.terrain(tile) != Terrain::cover || unit.ignores_cover))
    fire(unit, tile, {.is_extra = true, .is_stray = true});
}

void Referee::shoot(UnitState& unit, UnitState& target) {
  const Tile tile = target.tile;
  unit.facing = board_.toward(unit, tile);
  unit.ending.saw_combat = true;
  unit.conditions.unloaded = unit.stats->reloads;
  const Rolled first = fire(unit, tile, {});
  scatter(unit, tile, first);
  // A stray shot may have shattered the target's neighbour, and the target pursued.
  for (int more = first.extra_attacks; more > 0 && target.stands() && target.tile == tile; --more)
    scatter(unit, tile, fire(unit, tile, {.is_extra = true}));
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

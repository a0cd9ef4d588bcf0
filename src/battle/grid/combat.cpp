#include "battle/grid/combat.hpp"

#include <algorithm>
#include <utility>

#include "rules/d20/aim.hpp"

namespace sandtable::detail::grid {

using d20::Attack;

void Combat::begin_battle() {
  if (!board_.setup().effects.empty()) effects_.begin_battle();
}

void Combat::begin_turn(UnitState& unit) {
  unit.conditions.begin_turn();
  if (std::exchange(unit.lets_go, false)) unit.conditions.manning = false;
  unit.retaliations = unit.params->retaliations();
  if (unit.params->effects != nullptr) tick(unit);
}

void Combat::tick(UnitState& unit) {
  const EffectSpan counted = effects_.begin_turn(unit);
  if (counted.empty()) return;
  const int before = unit.health;
  unit.health =
      d20::after_tick<int>(before, d20::health_from(counted, EffectKind::bleeds),
                           d20::health_from(counted, EffectKind::heals), unit.stats->health);
  if (unit.health != before ||
      std::ranges::any_of(counted, [](const CodedEffect* effect) { return effect->rest > 0; }))
    board_.state().has_ticked = true;
  if (board_.is_logged()) {
    d20::TickRecord told{0, unit.side, before, unit.health, copies_of(counted)};
    if (told.is_worth_telling()) board_.record(UnitTick{unit.id, std::move(told)});
  }
  if (unit.health == 0) board_.set_status(unit, UnitState::Status::gone, Fate::destroyed);
}

bool Combat::has_time_at_work() const {
  return !board_.setup().effects.empty() && (board_.state().has_ticked || effects_.counts_down());
}

Combat::ParticipantState Combat::state_of(UnitState& unit) {
  return {{unit.id, unit.arms, unit.tile}, unit.health, unit.conditions, unit.engaged != 0, &unit};
}

Combat::ParticipantState Combat::gear_of(const UnitState& unit) {
  return {{unit.id, unit.params->gear, unit.gear_at.value_or(unit.tile)}, unit.gear_health};
}

Combat::ParticipantState Combat::structure_at(Tile tile) const {
  return {{nobody, &board_.setup().stats_of(board_.terrain(tile)), tile},
          board_.structure_health(tile)};
}

Combat::Rolled Combat::roll(Attack kind, const ParticipantState& striker,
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
  board_.state().has_struck = true;
  if (blow.damage.natural_20 > 0 || struck.damage > 0) board_.state().could_have_harmed = true;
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

void Combat::record(const d20::Situation& at, const ParticipantState& striker,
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

void Combat::wound(UnitState& unit, UnitState& striker, int health) {
  if (striker.side != unit.side) striker.ending.dealt += unit.health - health;
  unit.health = health;
}

void Combat::suffer(UnitState& unit, UnitState& striker, const d20::Struck<int>& struck) {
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

void Combat::shatter(UnitState& unit) {
  UnitState* taker = nullptr;
  const bool is_safe_to_pursue = board_.enemies_beside(unit.tile, enemy_of(unit.side)) == 0;
  for (const Direction way : board_.ways(unit.side)) {
    UnitState* const enemy = unit.is_engaged(way) ? board_.at(step(unit.tile, way)) : nullptr;
    if (enemy == nullptr || !enemy->stands() || enemy->is(UnitType::artillery)) continue;
    const bool pursues = is_safe_to_pursue && enemy->engaged == UnitState::bit(opposite(way)) &&
                         enemy->doctrine != Doctrine::defend && !enemy->conditions.manning;
    const d20::Combatant& arms = enemy->arms->against(*unit.arms);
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

void Combat::withdraw(UnitState& unit) {
  if (unit.status != UnitState::Status::broken) return;
  const bool escapes = paths_.can_escape(unit);
  board_.note({escapes ? Move::Kind::withdraw : Move::Kind::cut_off, unit.id, unit.tile});
  escapes ? board_.set_status(unit, UnitState::Status::gone, Fate::withdrew) : shatter(unit);
}

Combat::Rolled Combat::strike_in_melee(Attack kind, UnitState& unit, Direction way, bool is_extra) {
  UnitState& target = *board_.at(step(unit.tile, way));
  const Rolled rolled = roll(kind, state_of(unit), state_of(target),
                             {.is_extra = is_extra, .flanks = !target.faces(opposite(way))});
  unit.ending.saw_combat = true;
  suffer(target, unit, rolled.struck);
  return rolled;
}

void Combat::attack(UnitState& unit, Direction way) {
  UnitState& target = *board_.at(step(unit.tile, way));
  unit.facing = way;
  board_.engage(unit, way);
  Rolled last = strike_in_melee(Attack::melee, unit, way);
  for (int more = last.extra_attacks; more > 0 && target.stands(); --more)
    last = strike_in_melee(Attack::melee, unit, way, true);
  const bool wheels = last.struck.hit && wheels_away(*unit.stats, *target.stats);
  if (!target.stands()) return;
  if (d20::steps_back_first(board_.setup().combat, wheels) && wheel_away(unit, way)) return;

  if (target.would_retaliate(opposite(way))) {
    --target.retaliations;
    strike_in_melee(Attack::retaliation, target, opposite(way));
  }
  if (wheels && unit.stands()) wheel_away(unit, way);
}

bool Combat::wheel_away(UnitState& unit, Direction from) {
  const std::optional<Walk> walk = paths_.away_from(
      step(unit.tile, from), unit, board_.setup().combat.cavalry_step, Walk::Gait::step_back);
  if (!walk) return false;
  const auto tiles = static_cast<int>(walk->steps.size());
  if (!board_.setup().structures.empty()) board_.count_opening();
  board_.put(unit, step(unit.tile, walk->steps.front(), tiles), Move::Kind::step_back, tiles);
  return true;
}

void Combat::damage_gear(UnitState& owner, int health) {
  owner.gear_health = health;
  if (health == 0) owner.conditions.manning = owner.lets_go = false;
}

Combat::Rolled Combat::fire(UnitState& unit, Tile tile, Manner manner) {
  UnitState& target = *board_.at(tile);
  if (!target.is_behind_gear()) {
    const Rolled rolled = roll(Attack::shot, state_of(unit), state_of(target), manner);
    suffer(target, unit, rolled.struck);
    return rolled;
  }
  const Rolled rolled = roll(Attack::shot, state_of(unit), gear_of(target), manner);
  damage_gear(target, rolled.struck.health);
  return rolled;
}

void Combat::scatter(UnitState& unit, Tile aimed_at, const Rolled& rolled) {
  if (rolled.struck.hit || !unit.is(UnitType::artillery)) return;
  const Direction way = board_.ways(unit.side)[static_cast<std::size_t>(rolled.spare_die - 1) % 4];
  const Tile tile =
      step(aimed_at, way, 1 - rolled.struck.margin / board_.setup().rules.scatter_step);
  if (!board_.setup().ground.contains(tile)) return;
  board_.note({Move::Kind::scatter, unit.id, tile});
  if (board_.at(tile) != nullptr && tile != unit.tile)
    fire(unit, tile, {.is_extra = true, .is_stray = true});
}

void Combat::shoot(UnitState& unit, UnitState& target) {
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

void Combat::batter(UnitState& unit, Tile tile, bool with_ram) {
  const bool shoots = unit.stats->shoots && !with_ram && unit.engaged == 0;
  unit.facing = board_.toward(unit, tile);
  unit.ending.saw_combat = true;
  unit.conditions.unloaded = unit.conditions.unloaded || (shoots && unit.stats->reloads);
  const UnitState* const owner =
      is_structure(board_.terrain(tile)) ? nullptr : board_.owner_of_gear_at(tile, unit.side);
  const Rolled rolled =
      roll(shoots ? Attack::shot : Attack::melee, with_ram ? gear_of(unit) : state_of(unit),
           owner != nullptr ? gear_of(*owner) : structure_at(tile));
  owner != nullptr ? damage_gear(board_.unit(owner->id), rolled.struck.health)
                   : board_.set_structure_health(tile, rolled.struck.health);
  if (shoots) scatter(unit, tile, rolled);
}

void Combat::take_parting_attacks(UnitState& unit) {
  for (const Direction way : board_.ways(unit.side)) {
    if (!unit.is_engaged(way)) continue;
    UnitState& enemy = *board_.at(step(unit.tile, way));
    if (enemy.stands() && !enemy.is(UnitType::artillery))
      strike_in_melee(Attack::parting, enemy, opposite(way));
  }
}

}  // namespace sandtable::detail::grid

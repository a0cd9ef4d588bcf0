#include "battle/grid/combat.hpp"

#include <utility>

namespace sandtable::detail::grid {
namespace {

void damage_gear(UnitState& owner, int health) {
  owner.gear_health = health;
  if (health == 0) owner.conditions.manning = owner.lets_go = false;
}

}  // namespace

using d20::Attack;

Combat::End Combat::end_of(const UnitState& unit, const Party& party) const {
  return {{unit.id, &board_.kind(unit), unit.tile}, party, unit.health};
}

Combat::End Combat::gear_of(const UnitState& unit) const {
  const Kind* const gear = &board_.setup().kind(board_.kind(unit).gear);
  return {{unit.id, gear, unit.gear_at.value_or(unit.tile)}, {gear}, unit.gear_health};
}

Combat::End Combat::structure_at(Tile tile) const {
  const Kind* const structure = &board_.setup().kind_of(board_.terrain(tile));
  return {{nobody, structure, tile}, {structure}, board_.structure_health(tile)};
}

Combat::Rolled Combat::roll(const End& striker, const End& target, Manner manner) {
  const TabledBlow& tabled = blows_.table().find(striker.party, target.party, manner);
  if (tabled.has_toss) [[unlikely]]
    return toss_and_roll(striker, target, manner, tabled);
  return land(striker, target, manner, tabled, blows_.table().effects_in(tabled), tabled);
}

Combat::Rolled Combat::toss_and_roll(const End& striker, const End& target, Manner manner,
                                     const TabledBlow& expected) {
  using enum Rolled::Stopped;
  const BlowTable& table = blows_.table();
  EffectList counted(table.effects_in(expected).begin(), table.effects_in(expected).end());
  if (manner.is_answered)
    std::erase_if(counted, [](const CodedEffect* effect) { return forestalls(*effect); });
  std::vector<d20::TossedDie> dice;
  dice_.toss(counted, table.nerves_in(striker.party, target.party, manner, counted), dice,
             striker.who.unit, target.who.unit);
  const TabledBlow tabled = table.aim_with(striker.party, target.party, manner, counted);
  const bool is_forestalled = tabled.is_forestalled && manner.attack == Attack::melee &&
                              board_.would_retaliate(board_.unit(target.who.unit),
                                                     way_between(target.who.tile, striker.who.tile),
                                                     tabled.assures_retaliation);
  if (board_.is_logged()) {
    BySide<d20::TickRecord> parts = records_of_toss(counted, dice, is_forestalled);
    for (const Side end : every<Side>()) {
      const UnitState& unit = board_.unit((end == Side::a ? striker : target).who.unit);
      parts[end].side = unit.side;
      parts[end].health_before = parts[end].health = unit.health;
      if (parts[end].is_worth_telling()) board_.record(UnitTick{unit.id, std::move(parts[end])});
    }
  }
  std::vector<Timers>& timers = board_.state().timers;
  const bool is_lost =
      d20::settle_lost_attack(counted, timers[static_cast<std::size_t>(striker.who.unit)],
                              timers[static_cast<std::size_t>(target.who.unit)]);
  if (!is_lost && !is_forestalled)
    return land(striker, target, manner, tabled, counted, expected, second_morale_die_in(dice));
  board_.stir();
  return {.struck = {},
          .bars_retaliation = true,
          .assures_retaliation = tabled.assures_retaliation,
          .stopped = is_lost ? lost : forestalled};
}

Combat::Rolled Combat::land(const End& striker, const End& target, Manner manner,
                            const TabledBlow& tabled, EffectSpan counted,
                            const TabledBlow& expected, int second_morale_die) {
  BattleState& state = board_.state();
  d20::Blow blow = tabled.blow;
  const BlowInHand in_hand{board_.unit(striker.who.unit),
                           *striker.who.kind,
                           *target.who.kind,
                           target.who.unit,
                           blow,
                           striker.health,
                           target.health,
                           manner.is_stray};
  D20Faces<int> faces = dice_.roll_blow(in_hand);
  if (manner.is_stray) faces.attack = 1;  // Only the morale die is left to roll.
  std::vector<int> extra_faces;

  const EffectSpan effects = tabled.has_extra_dice
                                 ? roll_extra_dice(tabled, counted, striker.who.kind->stats,
                                                   manner.attack, blow, extra_faces)
                                 : counted;

  dice_.roll_morale(in_hand, faces);
  const d20::Struck<int> struck = strike(blow, faces, striker.health, target.health);
  if (target.who.kind->count > 0) dice_.see(expected, struck, board_.unit(target.who.unit));
  state.has_struck = true;
  if (tabled.blow.damage != d20::Damage{} || struck.damage > 0) state.could_have_harmed = true;
  if (struck.damage > 0) state.is_busy = true;
  board_.stir();
  if (board_.is_logged()) [[unlikely]]
    record(striker, target, manner,
           {.blow = blow,
            .faces = faces,
            .struck = struck,
            .extra_faces = std::move(extra_faces),
            .second_morale_die = second_morale_die},
           counted);
  if (!effects.empty()) {
    d20::settle(effects, struck.wounds, state.timers[static_cast<std::size_t>(striker.who.unit)],
                state.timers[static_cast<std::size_t>(target.who.unit)]);
    if (striker.health > 0) board_.unit(striker.who.unit).health = struck.striker_health;
  }
  // Only a miss of artillery needs a spare die, and that causes no morale check.
  return {struck,
          blow.rare_parts.second_die ? faces.morale : faces.advantage,
          tabled.extra_attacks,
          tabled.splash,
          tabled.bars_retaliation,
          tabled.assures_retaliation};
}

EffectSpan Combat::roll_extra_dice(const TabledBlow& tabled, EffectSpan counted,
                                   const d20::Combatant& striker, Attack attack, d20::Blow& blow,
                                   std::vector<int>& faces) {
  if (const int rolled = dice_.roll_damage(damage_dice(striker, attack, counted),
                                           board_.is_logged() ? &faces : nullptr);
      rolled > 0)
    blow.damage = damage_table(board_.setup().damage, tabled.terms, rolled);
  EffectList& kept = blows_.scratch();
  kept.assign(counted.begin(), counted.end());
  d20::roll_chances(kept, [&](const CodedEffect& effect) {
    const int face = dice_.roll_to_inflict(effect);
    return board_.is_logged() ? faces.emplace_back(face) : face;
  });
  return kept;
}

void Combat::record(const End& striker, const End& target, Manner manner, d20::Exchange exchange,
                    EffectSpan effects) const {
  aim(board_.setup().combat, board_.setup().damage,
      blows_.table().situation_of(striker.party, target.party, manner, effects),
      &exchange.modifiers);
  itemise_diminished(exchange.blow, striker.health, target.health, exchange.modifiers);
  exchange.turn = {
      .distance = manner.is_splash ? manner.distance : distance(striker.who.tile, target.who.tile),
      .acting = manner.attack == Attack::retaliation ? Side::b : Side::a,
      .due = manner.attack,
      .is_extra = manner.is_extra};
  exchange.health = {{striker.health, target.health}};
  exchange.effects = copies_of(effects);
  board_.record(BlowRecord{striker.who, target.who, std::move(exchange), manner.is_stray,
                           manner.is_splash && !manner.is_free});
}

bool Combat::set_on(UnitState& unit, UnitState& target, Manner manner) {
  if (!board_.setup().effects.has_triggers) return true;
  const std::pair before(unit.tile, target.tile);
  const UnitState::Status status = target.status;
  ticks().set_off(before_attack, unit, target, manner);
  return unit.stands() && target.status == status && before == std::pair(unit.tile, target.tile);
}

void Combat::strike_freely(UnitState& unit, UnitState& target) {
  const Manner manner = blows_.free_blow(unit, target);
  manner.attack == Attack::shot ? fire(unit, target.tile, manner)
                                : strike_unit(unit, target, manner);
}

Combat::Rolled Combat::strike_unit(UnitState& unit, UnitState& aimed_at, Manner manner) {
  const bool is_aimed = !manner.is_splash && !manner.is_stray;
  UnitState& target = is_aimed && board_.setup().effects.has_shields
                          ? ticks().taker_of_blow(unit, aimed_at, manner)
                          : aimed_at;
  const std::array<Party, 2> parties =
      blows_.parties_of(unit, target, manner.attack, manner.is_splash);
  const Rolled rolled = roll(end_of(unit, parties[0]), end_of(target, parties[1]), manner);
  if (rolled.stopped != Rolled::Stopped::no) return rolled;
  wound(target, unit, rolled.struck.health);
  unit.saw_combat = target.saw_combat = true;
  if (rolled.struck.out) ticks().take_out(target, &unit);
  if (board_.setup().effects.has_triggers && is_aimed)
    ticks().set_off(d20::occasions_after_blow(rolled.struck.hit) |
                        d20::occasion_if(Occasion::was_damaged, rolled.struck.damage > 0) |
                        d20::occasion_if(Occasion::has_fumbled, rolled.struck.roll == 1) |
                        d20::occasion_if(Occasion::has_rolled_20, rolled.struck.roll == 20),
                    unit, target, manner);
  return rolled;
}

Combat::Rolled Combat::strike_in_melee(Attack attack, UnitState& unit, Direction way, bool is_extra,
                                       bool is_answered) {
  UnitState& target = *board_.at(step(unit.tile, way));
  Manner manner = blows_.manner_of(unit, target, attack);
  manner.is_extra = is_extra;
  manner.is_answered = is_answered;
  return strike_unit(unit, target, manner);
}

void Combat::attack(UnitState& unit) {
  using enum d20::NextInAttack;
  UnitState& target = *board_.at(step(unit.tile, unit.facing));
  board_.engage(unit, unit.facing);
  const Manner manner = blows_.manner_of(unit, target, Attack::melee);
  if (!set_on(unit, target, manner)) return;
  // A push or a fall may end it at any blow.
  const auto goes_on = [&] {
    return unit.stands() && target.stands() && unit.is_engaged(unit.facing);
  };
  Rolled first = strike_in_melee(Attack::melee, unit, unit.facing);
  unit.is_unanswered = false;
  unit.is_sure_of_answer = first.assures_retaliation;
  if (first.stopped == Rolled::Stopped::forestalled) {
    take_retaliation(unit);
    if (!goes_on()) return;
    unit.is_unanswered = true;
    first = strike_in_melee(Attack::melee, unit, unit.facing, false, true);
  }
  Rolled last = first;
  for (int more = first.extra_attacks;; --more) {
    unit.is_unanswered = unit.is_unanswered || last.bars_retaliation;
    unit.may_step = last.struck.hit && board_.kind(unit).is(UnitType::cavalry) &&
                    unit.engaged != 0 && !unit.is_rooted && unit.stands();
    const auto next =
        d20::next_in_attack(board_.setup().combat, more > 0 && goes_on(), true, unit.may_step);
    if (next == extra_attack) {
      last = strike_in_melee(Attack::melee, unit, unit.facing, true);
      continue;
    }
    if (first.splash > 0) splash(unit, target, first.splash, manner);
    if (next == retaliation) take_retaliation(unit);
    return;
  }
}

void Combat::splash(UnitState& unit, const UnitState& target, int tiles, Manner manner) {
  manner = manner.as_splash();
  for (const Side side : {target.side, unit.side}) {
    for (const int id : board_.order(side)) {
      const UnitState& other = std::as_const(board_).unit(id);
      if (!unit.stands() || !is_splashed(other, unit, target, tiles)) continue;
      manner.attack == Attack::shot ? fire(unit, other.tile, manner)
                                    : strike_unit(unit, board_.unit(id), manner);
    }
  }
}

void Combat::stay_after_attack(UnitState& unit) {
  if (board_.setup().combat.cavalry_escapes_retaliation) take_retaliation(unit);
}

void Combat::take_retaliation(UnitState& unit) {
  if (!unit.is_engaged(unit.facing) || unit.is_unanswered || !unit.stands()) return;
  UnitState& enemy = *board_.at(step(unit.tile, unit.facing));
  if (!board_.would_retaliate(enemy, opposite(unit.facing), unit.is_sure_of_answer)) return;
  if (!unit.is_sure_of_answer) --enemy.retaliations;
  strike_in_melee(Attack::retaliation, enemy, opposite(unit.facing));
}

void Combat::take_parting_attacks(UnitState& unit) {
  if (!board_.setup().rules.parting_attacks) return;
  for (const Direction way : board_.ways(unit.side)) {
    const UnitState* const enemy = board_.holder_of(unit, way);
    if (enemy != nullptr && unit.status != UnitState::Status::shattering)
      strike_in_melee(Attack::parting, board_.unit(enemy->id), opposite(way));
  }
}

Combat::Rolled Combat::fire(UnitState& unit, Tile tile, Manner manner) {
  UnitState& target = *board_.at(tile);
  if (!board_.is_behind_gear(target)) return strike_unit(unit, target, manner);
  const Rolled rolled = roll(end_of(unit, blows_.as_striker(unit)), gear_of(target), manner);
  damage_gear(target, rolled.struck.health);
  return rolled;
}

void Combat::hit_friend(UnitState& unit, Tile aimed_at) {
  const UnitState* const target = board_.at(aimed_at);
  for (const Direction way : board_.ways(unit.side)) {
    if (target == nullptr || !target->is_engaged(way) || !board_.at(step(aimed_at, way))->stands())
      continue;
    return stray(unit, step(aimed_at, way));
  }
}

void Combat::stray(UnitState& unit, Tile tile) {
  board_.note({Move::Kind::scatter, unit.id, tile});
  const UnitState* const struck = board_.at(tile);
  if (struck != nullptr && struck != &unit && struck->status != UnitState::Status::shattering)
    fire(unit, tile, {Attack::shot, distance(unit.tile, tile), false, true, true});
}

void Combat::scatter(UnitState& unit, Tile aimed_at, const Rolled& rolled) {
  if (rolled.struck.hit || !unit.stands()) return;
  if (!board_.kind(unit).is(UnitType::artillery)) {
    const int most = board_.setup().rules.friendly_fire;
    if (most > 0 && rolled.struck.roll <= most && rolled.stopped == Rolled::Stopped::no)
      hit_friend(unit, aimed_at);
    return;
  }
  if (!board_.setup().rules.artillery_scatters || rolled.stopped != Rolled::Stopped::no) return;
  const Direction way = dice_.roll_scatter(unit, board_.ways(unit.side), rolled.spare_die);
  const Tile tile = step(aimed_at, way,
                         1 - std::min(0, rolled.struck.margin) / board_.setup().rules.scatter_step);
  if (board_.setup().ground.contains(tile)) stray(unit, tile);
}

void Combat::shoot(UnitState& unit, UnitState& target) {
  unit.saw_combat = true;
  Manner manner = blows_.manner_of(unit, target, Attack::shot);
  if (!set_on(unit, target, manner)) return;
  const Tile tile = target.tile;
  const Rolled first = fire(unit, tile, manner);
  if (first.stopped == Rolled::Stopped::lost) return;
  unit.conditions.unloaded = board_.stats(unit).reloads;
  scatter(unit, target.tile, first);
  manner.is_extra = true;
  for (int more = first.extra_attacks;
       more > 0 && unit.stands() && target.stands() && target.tile == tile; --more)
    scatter(unit, target.tile, fire(unit, target.tile, manner));
  if (first.splash > 0) splash(unit, target, first.splash, manner);
}

void Combat::batter(UnitState& unit, Tile tile, bool with_ram) {
  const bool shoots = board_.stats(unit).shoots && !with_ram && unit.engaged == 0;
  unit.saw_combat = true;
  if (shoots) unit.conditions.unloaded = board_.stats(unit).reloads;
  const UnitState* const owner =
      is_structure(board_.terrain(tile)) ? nullptr : board_.owner_of_gear_at(tile, unit.side);
  const Rolled rolled = roll(with_ram ? gear_of(unit) : end_of(unit, blows_.as_striker(unit)),
                             owner != nullptr ? gear_of(*owner) : structure_at(tile),
                             {shoots ? Attack::shot : Attack::melee, distance(unit.tile, tile)});
  owner != nullptr ? damage_gear(board_.unit(owner->id), rolled.struck.health)
                   : board_.set_structure_health(tile, rolled.struck.health);
  if (shoots) scatter(unit, tile, rolled);
}

}  // namespace sandtable::detail::grid

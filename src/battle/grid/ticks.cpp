#include "battle/grid/ticks.hpp"

#include <algorithm>
#include <array>
#include <iterator>
#include <optional>
#include <utility>

#include "base/contains.hpp"
#include "battle/grid/bursts.hpp"
#include "battle/grid/combat.hpp"

namespace sandtable::detail::grid {

namespace {

const CodedEffect& check_of_damage() {
  static const CodedEffect check{.kind = EffectKind::checks_morale, .source_name = "damage"};
  return check;
}

}  // namespace

Ticks::Toss Ticks::toss_for(const UnitState& unit, EffectList& counted) {
  // A unit that is falling already has no check left to fail, but for that of damage.
  std::erase_if(counted, [&](const CodedEffect* effect) {
    return effect->kind == EffectKind::checks_morale && !unit.stands() &&
           effect != &check_of_damage();
  });
  Toss toss;
  if (std::ranges::none_of(counted, [](const CodedEffect* effect) { return is_tossed(*effect); }))
    return toss;
  const d20::Nerve nerve = nerve_of(board_.setup(), blows_.as_target(unit));
  toss.tossed = dice_.toss(counted, {nerve, nerve}, toss.dice, unit.id, unit.id);
  board_.state().has_ticked = true;
  return toss;
}

void Ticks::befall(UnitState& unit, EffectSpan counted, const Toss& toss, UnitState* by,
                   bool begins_turn) {
  d20::gain_qualities(counted, timers_of(unit));
  const int before = unit.health;
  const int full = board_.stats(unit).health;
  const int suffers =
      by != nullptr && how_many(counted, EffectKind::suffers) > 0
          ? damage_left(d20::health_from(counted, EffectKind::suffers, toss.tossed.suffered), unit,
                        *by)
          : 0;
  const int heals = d20::health_from(counted, EffectKind::heals, toss.tossed.healed);
  const int left =
      before == 0
          ? std::min(heals, full)
          : d20::after_tick<int>(
                before, suffers + d20::health_from(counted, EffectKind::bleeds, toss.tossed.bled),
                heals, full);
  wound(unit, by != nullptr ? *by : unit, left);
  const auto leaves_a_mark = [](const CodedEffect* effect) {
    return effect->rest > 0 || effect->kind == EffectKind::gains ||
           effect->kind == EffectKind::is_cured || effect->kind == EffectKind::regains;
  };
  if (left != before || std::ranges::any_of(counted, leaves_a_mark))
    board_.state().has_ticked = true;
  if (board_.is_logged()) {
    d20::TickRecord told{
        0,           unit.side, before, left, copies_of(counted), records_of(toss.dice),
        begins_turn, 0,         suffers};
    if (told.is_worth_telling()) board_.record(UnitTick{unit.id, std::move(told)});
  }
  summon(counted, unit, by);
  if (before == 0) return;
  if (left == 0 || how_many(counted, EffectKind::checks_morale) > 0) return take_out(unit, by);
  if (unit.is_broken() && how_many(counted, EffectKind::rallies) > 0) board_.rally(unit);
  if (by != nullptr) push(unit, *by, sum_of(counted, EffectKind::is_pushed));
  if (suffers > 0 && board_.is_diminished(unit)) check_morale_after_damage(unit, by);
  if (suffers > 0 && can_happen_to(unit)) take_damage_from(*by, unit);
  for (int blows = by != nullptr ? how_many(counted, EffectKind::takes_a_blow) : 0;
       blows > 0 && can_happen_to(unit); --blows)
    Combat(board_, blows_, dice_).strike_freely(*by, unit);
}

int Ticks::damage_left(int damage, UnitState& unit, const UnitState& by) {
  Bearer own = blows_.as_target(unit).bearer();
  Bearer other = blows_.as_striker(by).bearer();
  own.states |= state_if(State::splashes);
  other.states |= state_if(State::splashes);
  EffectList guards;
  count_effects(board_.setup().effects, Occasion::is_struck, own, &other, guards);
  std::erase_if(guards, [](const CodedEffect* effect) {
    using enum EffectKind;
    return !contains(std::array{reduction, takes_half, takes_double, takes_none}, effect->kind);
  });
  const Toss toss = toss_for(unit, guards);
  d20::settle(guards, false, timers_of(unit), timers_of(unit));
  befall(unit, {}, toss, nullptr);
  const int reduction = board_.kind(by).against(board_.kind(unit)).enemy_reduction +
                        sum_of(guards, EffectKind::reduction);
  return d20::damage_table(
             board_.setup().damage,
             {.base = damage, .reduction = reduction, .takes = d20::share_taken(guards)})
      .hit;
}

// Only what the unit gains by it counts, or two such units could harm each other for ever.
void Ticks::take_damage_from(const UnitState& by, UnitState& unit) {
  EffectList counted = count_for(Occasion::was_damaged, unit, &by, false);
  std::erase_if(counted,
                [](const CodedEffect* effect) { return effect->kind != EffectKind::gains; });
  const Toss toss = toss_for(unit, counted);
  d20::settle(counted, false, timers_of(unit), timers_of(unit));
  befall(unit, counted, toss, nullptr);
}

void Ticks::check_morale_after_damage(UnitState& unit, UnitState* by) {
  EffectList counted{&check_of_damage()};
  const Toss toss = toss_for(unit, counted);
  befall(unit, counted, toss, by);
}

// What is raised from a kill comes where that has fallen.
void Ticks::summon(EffectSpan counted, const UnitState& unit, const UnitState* by) {
  for (const CodedEffect* effect : counted) {
    const UnitState* const called =
        effect->kind == EffectKind::summons ? next_to_summon(*effect, unit, board_) : nullptr;
    if (called != nullptr)
      board_.bring_on(
          board_.unit(called->id),
          effect->occasion == Occasion::has_killed && by != nullptr ? by->tile : unit.tile, false);
  }
}

void Ticks::push(UnitState& unit, const UnitState& by, int tiles) {
  if (tiles == 0 || unit.id == by.id || board_.kind(unit).is(UnitType::artillery)) return;
  const Direction way = board_.toward(by.side, by.tile, unit.tile);
  Tile to = unit.tile;
  for (; tiles > 0 && board_.is_free_for(unit, step(to, way)); --tiles) to = step(to, way);
  if (to != unit.tile) board_.put(unit, to, Move::Kind::pushed, distance(unit.tile, to));
}

void Ticks::begin_turn(UnitState& unit, EffectList& counted) {
  const Toss toss = toss_for(unit, counted);
  d20::settle(counted, false, timers_of(unit), timers_of(unit));
  befall(unit, counted, toss, nullptr, true);
}

UnitState& Ticks::taker_of_blow(const UnitState& striker, UnitState& target, Manner manner) {
  const std::array<Party, 2> parties = blows_.parties_of(striker, target, manner.attack);
  const d20::Opponents units = opponents_in(parties[0], parties[1], manner);
  EffectList counted;
  count_effects(board_.setup().effects, Occasion::is_aimed_at, units.target, &units.striker,
                counted);
  const Toss toss = toss_for(target, counted);
  befall(target, {}, toss, nullptr);
  for (const int id : board_.setup().givers[target.side]) {
    const UnitState& guard = std::as_const(board_).unit(id);
    const auto is_its = [&](const CodedEffect* shield) {
      return distance(guard.tile, target.tile) <= shield->reach &&
             std::ranges::any_of(board_.kind(guard).effects->auras, [&](const CodedEffect& aura) {
               return aura.is_same_phrase(*shield);
             });
    };
    if (id == target.id || id == striker.id || !guard.stands() ||
        std::ranges::none_of(counted, is_its))
      continue;
    board_.note({Move::Kind::shield, guard.id, guard.tile, target.id});
    return board_.unit(id);
  }
  return target;
}

void Ticks::set_off(d20::Occasions occasions, UnitState& striker, UnitState& target,
                    Manner manner) {
  EffectList counted;
  for (const d20::Aftermath whose : {d20::Aftermath::of_striker, d20::Aftermath::of_target}) {
    UnitState& unit = whose == d20::Aftermath::of_target ? target : striker;
    if (!can_happen_to(unit)) continue;
    const std::array<Party, 2> parties = blows_.parties_of(striker, target, manner.attack);
    count_triggered(board_.setup().effects, opponents_in(parties[0], parties[1], manner), occasions,
                    whose, counted);
    // One that is walking away already is not pushed.
    if (manner.attack == d20::Attack::parting)
      std::erase_if(
          counted, [](const CodedEffect* effect) { return effect->kind == EffectKind::is_pushed; });
    const Toss toss = toss_for(unit, counted);
    d20::settle(counted, false, timers_of(striker), timers_of(target));
    befall(unit, counted, toss, &unit == &target ? &striker : &target);
  }
  const States of_blow = state_if(manner.attack == d20::Attack::shot ? State::shots : State::melee);
  for (UnitState* const owner : {&striker, &target}) {
    send(
        *owner,
        [&](const CodedEffect& burst) {
          return (occasions & d20::occasion_if(burst.occasion)) != 0 &&
                 is_the_targets(burst.occasion) == (owner == &target);
        },
        nullptr, of_blow);
  }
}

void Ticks::use_power(UnitState& owner, std::size_t number, const UnitState* picked) {
  const CodedEffect& first = board_.kind(owner).effects->bursts[number];
  board_.note({Move::Kind::use, owner.id, owner.tile, picked != nullptr ? picked->id : nobody,
               first.source});
  board_.stir();
  board_.state().is_busy = owner.saw_combat = true;
  send(
      owner, [&](const CodedEffect& burst) { return is_of_power(burst, first); }, picked);
}

const UnitState* Ticks::pick_for(EffectSpan bursts, const UnitState& owner) {
  const UnitState* picked = nullptr;
  const auto is_weaker = [&](const UnitState& unit) {
    return std::int64_t{unit.health} * board_.stats(*picked).health <
           std::int64_t{picked->health} * board_.stats(unit).health;
  };
  for (const Side side : {enemy_of(owner.side), owner.side}) {
    for (const UnitState* unit : board_.standing(side)) {
      const auto allows = [&](const CodedEffect* burst) {
        return may_pick(*burst, owner, owner.tile, *unit, board_) &&
               takes_hold(*burst, blows_.as_target(*unit).bearer());
      };
      if ((picked == nullptr || is_weaker(*unit)) && std::ranges::any_of(bursts, allows))
        picked = unit;
    }
  }
  return picked;
}

// Whom it can reach is settled before anything happens to any of them.
void Ticks::send(UnitState& owner, const std::function<bool(const CodedEffect&)>& is_sent,
                 const UnitState* picked, States of_blow) {
  EffectList sent;
  for (const CodedEffect& burst : board_.kind(owner).effects->bursts) {
    if (is_sent(burst) && !timers_of(owner).is_spent(burst)) sent.push_back(&burst);
  }
  if (sent.empty()) return;
  if (picked == nullptr) picked = pick_for(sent, owner);
  if (picked == nullptr) std::erase_if(sent, std::mem_fn(&CodedEffect::needs_pick));
  for (const CodedEffect* burst : sent) timers_of(owner).spend(*burst);
  std::vector<std::pair<int, EffectList>> reached;
  for (const Side side : {enemy_of(owner.side), owner.side}) {
    for (const int id : board_.order(side)) {
      EffectList counted;
      std::ranges::copy_if(sent, std::back_inserter(counted), [&](const CodedEffect* burst) {
        return reaches(*burst, owner, owner.tile, picked, std::as_const(board_).unit(id), board_);
      });
      if (!counted.empty()) reached.emplace_back(id, std::move(counted));
    }
  }
  for (auto& [id, counted] : reached) {
    UnitState& unit = board_.unit(id);
    if (!can_happen_to(unit)) continue;
    Bearer bearer = blows_.as_target(unit).bearer();
    bearer.states |= of_blow;
    std::erase_if(counted, [&](const CodedEffect* burst) { return !takes_hold(*burst, bearer); });
    const Toss toss = toss_for(unit, counted);
    befall(unit, counted, toss, &owner);
  }
}

EffectList Ticks::count_for(Occasion occasion, const UnitState& owner, const UnitState* other,
                            bool for_other) {
  EffectList counted;
  const std::optional<Bearer> others =
      other != nullptr ? std::optional(blows_.as_target(*other).bearer()) : std::nullopt;
  count_effects(board_.setup().effects, occasion, blows_.as_striker(owner).bearer(),
                others ? &*others : nullptr, counted);
  std::erase_if(counted, [&](const CodedEffect* effect) { return effect->for_enemy != for_other; });
  return counted;
}

void Ticks::set_off(Occasion occasion, UnitState& owner, UnitState* other) {
  for (UnitState* const unit : {&owner, other}) {
    if (unit == nullptr || !can_happen_to(*unit)) continue;
    EffectList counted = count_for(occasion, owner, other, unit == other);
    const Toss toss = toss_for(*unit, counted);
    d20::settle(counted, false, timers_of(owner), timers_of(owner));
    befall(*unit, counted, toss, unit == other ? &owner : other);
  }
  send(owner, [&](const CodedEffect& burst) { return burst.occasion == occasion; });
}

bool Ticks::revives(UnitState& unit, UnitState* by) {
  EffectList counted = count_for(Occasion::is_destroyed, unit, by, false);
  const Toss toss = toss_for(unit, counted);
  d20::settle(counted, false, timers_of(unit), timers_of(unit));
  befall(unit, counted, toss, by);
  return unit.health > 0;
}

void Ticks::take_out(UnitState& unit, UnitState* by) {
  using enum UnitState::Status;
  const bool has_triggers = board_.setup().effects.has_triggers;
  if (by == &unit) by = nullptr;
  if (has_triggers && unit.health == 0 && revives(unit, by)) return;
  const bool has_stood = unit.stands();
  const bool is_destroyed = unit.health == 0;
  if (is_destroyed) {
    board_.set_status(unit, gone, Fate::destroyed);
  } else if (has_stood && d20::fate_on_failed_morale(board_.stats(unit).type) == Fate::withdrew) {
    board_.set_status(unit, broken, Fate::withdrew);
  } else {
    board_.set_status(unit, shattering, Fate::shattered);
  }
  if (!has_triggers) return;
  if (has_stood) set_off(Occasion::has_fallen, unit, by);
  if (!is_destroyed) return;
  set_off(Occasion::is_destroyed, unit, by);
  if (by != nullptr && by->side != unit.side && by->stands())
    set_off(Occasion::has_killed, *by, &unit);
}

}  // namespace sandtable::detail::grid

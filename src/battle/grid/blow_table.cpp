#include "battle/grid/blow_table.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "base/assert.hpp"
#include "base/limits.hpp"
#include "battle/grid/mix.hpp"
#include "battle/grid/setup.hpp"

namespace sandtable::detail::grid {
namespace {

constexpr int most_blended = 4;  // Dice of a toss.
constexpr int most_parts = limits::health * health_parts;

std::uint64_t lingering_key_of(const Party& party) {
  std::uint64_t key = mix(party.terrain.number, party.plight, party.conditions.moved);
  for (const Timers::Timer& timer : party.timers->running())
    key += mix(1, timer.name, timer.number, timer.uses_left > 0);
  for (const CodedEffect* effect : party.received) key += mix(2, effect->source, effect->number);
  return key;
}

/// The chance that a die shows `face`, or with two dice that the one which counts does.
int chance_of_face(int face, const d20::Blow& blow) {
  if (blow.advantage) return 2 * face - 1;
  return blow.disadvantage ? 41 - 2 * face : 20;
}

d20::Struck<int> strike_with(int face, const d20::Blow& blow, const Party& striker,
                             const Party& target) {
  return strike(blow, D20Faces<int>{face, 20, face},
                blow.striker_diminished_at + (striker.diminished ? 0 : 1),
                blow.target_diminished_at + (target.diminished ? 0 : 1));
}

void tabulate_faces(const Party& striker, const Party& target, TabledBlow& tabled) {
  const d20::Blow& blow = tabled.blow;
  std::int64_t damage = 0;
  for (int face = 1; face <= 20; ++face) {
    const int chance = chance_of_face(face, blow);
    const d20::Struck<int> struck = strike_with(face, blow, striker, target);
    tabled.hit_chance += struck.hit ? chance : 0;
    tabled.wound_chance += struck.wounds ? chance : 0;
    tabled.pass_chance += fails_morale(blow, face) ? 0 : 20;
    damage += std::int64_t{struck.damage} * chance;
    if (struck.damage == 0) continue;
    TabledBlow::Row& row = *std::ranges::find_if(tabled.rows, [&](const TabledBlow::Row& known) {
      return known.chance == 0 || known.damage == struck.damage;
    });
    row = {static_cast<std::int16_t>(struck.damage),
           static_cast<std::int16_t>(row.chance + chance)};
  }
  tabled.mean_damage = static_cast<int>(damage * health_parts / TabledBlow::certain);
}

/// The chance of each amount of damage, out of `certain`.
std::map<int, double> spread_of(const DamageRules& rules, const Party& striker, const Party& target,
                                d20::DamageDice dice, const TabledBlow& tabled) {
  std::vector<double> totals{1};
  dice.for_each([&](int sides) { d20::add_die(totals, sides); });
  std::map<int, double> spread;
  d20::Blow blow = tabled.blow;
  for (int rolled = dice.lowest(); const double chance : totals) {
    blow.damage = damage_table(rules, tabled.terms, rolled++);
    for (int face = 1; face <= 20; ++face)
      spread[strike_with(face, blow, striker, target).damage] +=
          chance * chance_of_face(face, blow);
  }
  return spread;
}

/// Each row takes an equal part of the chance of any damage, and has the mean of that part.
void tabulate_spread(std::map<int, double> spread, TabledBlow& tabled) {
  const double most_wounds = tabled.wound_chance;
  const double harmful = TabledBlow::certain - spread[0];
  spread.erase(0);
  tabled.rows = {};
  double so_far = 0;
  double sum = 0;
  double in_row = 0;
  double sum_in_row = 0;
  std::size_t rows = 0;
  std::int64_t given_out = 0;
  for (const auto& [damage, chance] : spread) {
    so_far += chance;
    in_row += chance;
    sum += damage * chance;
    sum_in_row += damage * chance;
    const bool is_last = damage == spread.rbegin()->first;
    const bool is_full =
        rows + 1 < tabled.rows.size() &&
        so_far * static_cast<double>(tabled.rows.size()) >= harmful * static_cast<double>(rows + 1);
    const std::int64_t share = std::llround(so_far) - given_out;
    if (share <= 0 || (!is_last && !is_full)) continue;
    tabled.rows.at(rows++) = {static_cast<std::int16_t>(std::lround(sum_in_row / in_row)),
                              static_cast<std::int16_t>(share)};
    given_out += share;
    in_row = sum_in_row = 0;
  }
  tabled.wound_chance = static_cast<int>(std::min(most_wounds, harmful));
  tabled.mean_damage = static_cast<int>(sum * health_parts / TabledBlow::certain);
}

}  // namespace

void Party::stand_on(Terrain ground, const FightEffects& effects, EffectList& list) {
  const TerrainEffects& its = effects.terrains[ground.number];
  for (const CodedEffect& effect : its.given) list.push_back(&effect);
  terrain = ground;
  standing_in = its.standing_in;
  received = list;
}

Bearer Party::bearer() const {
  return {*kind->effects,
          *timers,
          d20::states_of(conditions, engaged, diminished) | state_if(State::flanking, flanking) |
              state_if(State::in_cover, terrain.is_cover) |
              state_if(State::in_difficult, terrain.is_difficult) | plight,
          received,
          standing_in,
          conditions.moved};
}

d20::Opponents opponents_in(const Party& striker, const Party& target, Manner manner) {
  d20::Opponents units(manner.attack, manner.distance, striker.bearer(), target.bearer());
  units.striker.states |=
      state_if(manner.is_at_rear ? State::at_rear : State::at_flank, manner.flanks);
  for (Bearer* unit : {&units.striker, &units.target})
    unit->states |= state_if(State::splashes, manner.is_splash);
  return units;
}

d20::Nerve nerve_of(const Setup& setup, const Party& unit) {
  return d20::nerve_of(setup.combat, setup.effects,
                       {unit.kind->stats, unit.conditions, unit.engaged}, unit.bearer());
}

double chance_of(const CodedEffect& effect, const Setup& setup, const Party& unit) {
  if (!is_tossed(effect)) return 1;
  const d20::Nerve nerve = nerve_of(setup, unit);
  double chance = 0;
  for (const d20::TossWay& way :
       d20::ways_of_toss(EffectList{&effect}, {nerve, nerve}, most_blended))
    chance += way.failed.empty() ? way.chance : 0;
  return effect.is_halved_on_a_pass ? (1 + chance) / 2 : chance;
}

int mean_loss_to(const CodedEffect& effect) {
  const int mean = std::max(0, health_parts * effect.amount +
                                   health_parts * effect.dice.count * (effect.dice.sides + 1) / 2);
  if (effect.kind == EffectKind::heals) return -mean;
  return effect.kind == EffectKind::bleeds || effect.kind == EffectKind::suffers ? mean : 0;
}

TickForecast forecast_tick(const Setup& setup, const Party& unit) {
  EffectList counted;
  count_effects(setup.effects, Occasion::begins_turn, unit.bearer(), nullptr, counted);
  double loss = 0;
  for (const CodedEffect* effect : counted)
    loss += chance_of(*effect, setup, unit) * mean_loss_to(*effect);
  std::erase_if(counted,
                [&](const CodedEffect* effect) { return chance_of(*effect, setup, unit) < 0.5; });
  const int movement = d20::movement_after(counted, unit.kind->stats.movement);
  return {static_cast<int>(std::clamp<double>(loss, -most_parts, most_parts)),
          how_many(counted, EffectKind::loses_turn) > 0,
          how_many(counted, EffectKind::cannot_move) > 0 ||
              (movement > 0 && 2 * movement <= unit.kind->stats.movement)};
}

bool is_out_of_reach(const FightEffects& effects, const Party& target, const Party& striker,
                     EffectList& counted) {
  Bearer owner = target.bearer();
  Bearer other = striker.bearer();
  owner.states |= state_if(State::melee);
  other.states |= state_if(State::melee);
  counted.clear();
  count_effects(effects, Occasion::is_approached, owner, &other, counted);
  return !counted.empty();
}

d20::Situation BlowTable::situation_of(const Party& striker, const Party& target, Manner manner,
                                       EffectSpan effects) const {
  return {manner.attack,
          {striker.kind->against(*target.kind), striker.conditions, striker.engaged},
          {target.kind->stats, target.conditions, target.engaged},
          manner.distance,
          manner.flanks,
          effects,
          manner.is_over_wall ? setup_.rules.wall_defense : 0};
}

d20::Nerves BlowTable::nerves_in(const Party& striker, const Party& target, Manner manner,
                                 EffectSpan effects) const {
  return d20::nerves_in(setup_.combat, setup_.effects,
                        situation_of(striker, target, manner, effects), striker.bearer(),
                        target.bearer());
}

std::uint64_t BlowTable::lingering_between(const Party& striker, const Party& target) {
  return lingering_key_of(striker) + 3 * lingering_key_of(target);
}

const TabledBlow& BlowTable::find(const Party& striker, const Party& target, Manner manner) {
  const Key key = key_of(striker, target, manner);
  const Slot& slot = slot_for(key);
  return slot.entry != 0 ? entries_[slot.entry - 1] : add(key, striker, target, manner);
}

BlowTable::Slot& BlowTable::slot_for(Key key) {
  for (std::uint64_t place = scramble(key.plain + key.lingering);; ++place) {
    Slot& slot = slots_[static_cast<std::size_t>(place) & (slots_.size() - 1)];
    if (slot.key == key || slot.entry == 0) return slot;
  }
}

// Many kinds with many effects have more blows than are worth keeping, so at some size it starts
// afresh.
void BlowTable::make_room() {
  constexpr std::size_t most_slots = 1U << 17U;
  if (slots_.size() == most_slots) {
    std::ranges::fill(slots_, Slot{});
    entries_.clear();
    effects_.clear();
    return;
  }
  for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(2 * slots_.size()))) {
    if (slot.entry != 0) slot_for(slot.key) = slot;
  }
}

[[gnu::noinline]] const TabledBlow& BlowTable::add(Key key, const Party& striker,
                                                   const Party& target, Manner manner) {
  if (2 * entries_.size() >= slots_.size()) make_room();
  TabledBlow& tabled = entries_.emplace_back(work_out(striker, target, manner, counted_));
  slot_for(key) = {key, static_cast<std::uint32_t>(entries_.size())};
  tabled.first_effect = static_cast<std::uint32_t>(effects_.size());
  tabled.effects = static_cast<std::uint32_t>(counted_.size());
  effects_.insert(effects_.end(), counted_.begin(), counted_.end());

  // What it drains, the enemy has to deal again, if the striker has lost that much by then.
  std::int64_t on_a_wound = tabled.blow.drains * health_parts / 2;
  for (const CodedEffect* effect : counted_) {
    if (effect->kind == EffectKind::inflicts)
      on_a_wound += std::int64_t{harm_of_inflicting(*effect, striker, target, manner)} *
                    effect->chance.faces / effect->chance.sides;
  }
  on_a_wound += tabled.mean_damage * tabled.blow.drains_halves / 4;
  tabled.aftermath = static_cast<int>(
      std::clamp<std::int64_t>(on_a_wound * tabled.wound_chance / TabledBlow::certain +
                                   harm_of_wearing_down(tabled, striker, target, manner),
                               0, most_parts));
  // A blow that costs its striker dear is still better than none.
  if (setup_.effects.has_triggers && counts_effects(striker, target) && !manner.is_splash)
    tabled.aftermath = static_cast<int>(std::clamp<std::int64_t>(
        tabled.aftermath + harm_of_triggers(tabled, striker, target, manner),
        -tabled.mean_damage / 2, most_parts));
  return tabled;
}

TabledBlow BlowTable::work_out(const Party& striker, const Party& target, Manner manner,
                               EffectList& counted) const {
  counted.clear();
  if (counts_effects(striker, target))
    count_in_blow(setup_.effects, opponents_in(striker, target, manner), manner.is_extra, counted);
  const bool has_toss = std::ranges::any_of(
      counted, [](const CodedEffect* effect) { return is_tossed(*effect) || forestalls(*effect); });
  return has_toss ? blend(striker, target, manner, counted)
                  : tabulate(striker, target, manner, counted);
}

// What cannot be blended is as in the likeliest way in which the blow is struck.
TabledBlow BlowTable::blend(const Party& striker, const Party& target, Manner manner,
                            EffectSpan counted) const {
  TabledBlow blended;
  std::map<int, double> spread{{0, TabledBlow::certain}};
  double likeliest = 0;
  double struck = 0;
  double hits = 0;
  double wounds = 0;
  double passes = 0;
  double extra_attacks = 0;
  for (const auto& [failed, chance] :
       ways_of_toss(counted, nerves_in(striker, target, manner, counted), most_blended)) {
    EffectList kept(counted.begin(), counted.end());
    d20::Tossed{failed}.strike_out(kept);
    if (how_many(kept, EffectKind::cannot_attack) > 0) continue;
    const TabledBlow way = tabulate(striker, target, manner, kept);
    for (const auto& [damage, part] : way.rows) {
      spread[damage] += chance * part;
      spread[0] -= chance * part;
    }
    struck += chance;
    hits += chance * way.hit_chance;
    wounds += chance * way.wound_chance;
    passes += chance * way.pass_chance;
    extra_attacks += chance * way.extra_attacks;
    if (chance > likeliest) {
      likeliest = chance;
      blended = way;
    }
  }
  blended.has_toss = true;
  if (struck == 0) return blended;
  blended.hit_chance = static_cast<int>(std::lround(hits));
  blended.wound_chance = static_cast<int>(std::lround(wounds));
  blended.pass_chance = static_cast<int>(std::lround(passes / struck));
  blended.extra_attacks = static_cast<int>(std::lround(extra_attacks / struck));
  tabulate_spread(std::move(spread), blended);
  return blended;
}

TabledBlow BlowTable::tabulate(const Party& striker, const Party& target, Manner manner,
                               EffectSpan counted) const {
  TabledBlow tabled = aim_with(striker, target, manner, counted);
  tabulate_faces(striker, target, tabled);
  const d20::DamageDice dice =
      damage_dice(striker.kind->against(*target.kind), manner.attack, counted);
  if (dice.lowest() > 0)
    tabulate_spread(spread_of(setup_.damage, striker, target, dice, tabled), tabled);
  return tabled;
}

TabledBlow BlowTable::aim_with(const Party& striker, const Party& target, Manner manner,
                               EffectSpan counted) const {
  const d20::Situation situation = situation_of(striker, target, manner, counted);
  TabledBlow tabled{aim(setup_.combat, setup_.damage, situation)};
  if (manner.is_stray) {
    // It has landed already: any face but 20 is a plain hit.
    tabled.is_stray = true;
    tabled.blow.edge = -1;
    tabled.blow.striker_diminished_edge = 0;
    tabled.blow.advantage = tabled.blow.disadvantage = tabled.blow.rare_parts.fumble = false;
  }
  tabled.extra_attacks = how_many(counted, EffectKind::extra_attack);
  tabled.bars_retaliation = how_many(counted, EffectKind::cannot_retaliate) > 0;
  tabled.assures_retaliation = how_many(counted, EffectKind::always_retaliates) > 0;
  tabled.is_forestalled = d20::is_forestalled(counted);
  for (const CodedEffect* effect : counted) {
    if (effect->kind == EffectKind::splashes)
      tabled.splash = std::max(tabled.splash, effect->amount);
    tabled.uses_up = tabled.uses_up || (effect->rest == whole_fight && !effect->is_late &&
                                        !is_the_targets(effect->occasion));
  }
  const d20::DamageDice dice = damage_dice(situation.striker.unit, manner.attack, counted);
  tabled.has_extra_dice = dice.lowest() > 0 || std::ranges::any_of(counted, d20::is_chancy);
  if (dice.lowest() > 0) tabled.terms = damage_terms(situation);
  return tabled;
}

// What the target loses or gains by them, less what the striker does.
std::int64_t BlowTable::harm_of_triggers(const TabledBlow& tabled, const Party& striker,
                                         const Party& target, Manner manner) const {
  double harm = 0;
  EffectList counted;
  const auto loss_by = [&](const CodedEffect& effect, const Party& unit, const Party& other) {
    if (effect.kind == EffectKind::gains) return harm_of_inflicting(effect, other, unit, {});
    return effect.kind == EffectKind::checks_morale ? unit.kind->stats.diminished_at * health_parts
                                                    : mean_loss_to(effect);
  };
  const auto add = [&](d20::Occasions occasions, int chance) {
    const auto opponents = opponents_in(striker, target, manner);
    count_triggered(setup_.effects, opponents, occasions, d20::Aftermath::of_striker, counted);
    for (const CodedEffect* effect : counted)
      harm -= chance_of(*effect, setup_, striker) * chance * loss_by(*effect, striker, target);
    count_triggered(setup_.effects, opponents, occasions, d20::Aftermath::of_target, counted);
    for (const CodedEffect* effect : counted)
      harm += chance_of(*effect, setup_, target) * chance * loss_by(*effect, target, striker);
  };
  add(d20::occasions_after_blow(true), tabled.hit_chance);
  if (tabled.mean_damage > 0)
    add(d20::occasions_after_blow(false), TabledBlow::certain - tabled.hit_chance);
  if (!manner.is_extra &&
      (manner.attack == d20::Attack::melee || manner.attack == d20::Attack::shot))
    add(before_attack, TabledBlow::certain);
  return static_cast<std::int64_t>(harm / TabledBlow::certain);
}

// A ward has to be used up by somebody, so such a blow is nearly as good as the one that it makes
// way for.
int BlowTable::harm_of_wearing_down(const TabledBlow& tabled, const Party& striker,
                                    const Party& target, Manner manner) const {
  const auto is_ward = [](const CodedEffect* effect) {
    return effect->rest > 0 && !effect->is_late && is_the_targets(effect->occasion);
  };
  if (target.timers == nullptr || std::ranges::none_of(effects_in(tabled), is_ward)) return 0;
  Timers timers = *target.timers;
  for (const CodedEffect* effect : effects_in(tabled)) {
    if (is_ward(effect)) timers.use_up(*effect);
  }
  Party bare = target;
  bare.timers = &timers;
  EffectList counted;
  return std::max(0, work_out(striker, bare, manner, counted).mean_damage - tabled.mean_damage) *
         3 / 4;
}

// It is what the quality changes in a turn: the target's tick, its blow, and a blow at it.
int BlowTable::harm_of_inflicting(const CodedEffect& effect, const Party& striker,
                                  const Party& target, Manner manner) const {
  constexpr int most_turns = 2;  // Few fights give it longer.
  SANDTABLE_ASSERT(target.timers != nullptr);
  Timers timers = *target.timers;
  timers.inflict(effect);
  Party afflicted = target;
  afflicted.timers = &timers;

  EffectList counted;
  const Manner back{target.kind->stats.shoots ? d20::Attack::shot : d20::Attack::melee};
  const auto plight_of = [&](const Party& unit) {
    const TickForecast tick = forecast_tick(setup_, unit);
    const TabledBlow at_it = work_out(striker, unit, manner, counted);
    const int by_it = work_out(unit, striker, back, counted).mean_damage;
    // One that is rooted loses its blow only if it has yet to reach an enemy.
    const int kept = tick.loses_turn ? 0 : tick.is_rooted && !unit.engaged ? by_it / 2 : by_it;
    return tick.loss + at_it.mean_damage - kept + (at_it.bars_retaliation ? by_it / 2 : 0);
  };
  return (plight_of(afflicted) - plight_of(target)) * std::clamp(effect.turns, 1, most_turns);
}

}  // namespace sandtable::detail::grid

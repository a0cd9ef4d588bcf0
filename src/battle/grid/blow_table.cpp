#include "battle/grid/blow_table.hpp"

#include <algorithm>
#include <utility>

#include "base/assert.hpp"
#include "base/limits.hpp"
#include "battle/grid/mix.hpp"
#include "battle/grid/setup.hpp"

namespace sandtable::detail::grid {
namespace {

std::uint64_t lingering_key_of(const Party& party) {
  std::uint64_t key = 0;
  for (const Timers::Timer& timer : party.timers->running())
    key += mix(1, timer.name, timer.number);
  for (const CodedEffect* effect : party.from_allies) key += mix(2, effect->source, effect->number);
  return key;
}

/// The chance that a die shows `face`, or with two dice that the one which counts does.
int chance_of_face(int face, const d20::Blow& blow) {
  if (blow.advantage) return 2 * face - 1;
  return blow.disadvantage ? 41 - 2 * face : 20;
}

void tabulate_faces(const Party& striker, const Party& target, TabledBlow& tabled) {
  const d20::Blow& blow = tabled.blow;
  const int striker_health = blow.striker_diminished_at + (striker.diminished ? 0 : 1);
  const int target_health = blow.target_diminished_at + (target.diminished ? 0 : 1);
  std::int64_t damage = 0;
  for (int face = 1; face <= 20; ++face) {
    const int chance = chance_of_face(face, blow);
    const d20::Struck<int> struck =
        strike(blow, D20Faces<int>{face, 20, face}, striker_health, target_health);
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

}  // namespace

Bearer Party::bearer() const {
  return {*kind->effects, *timers,
          d20::states_of(conditions, engaged, diminished) | state_if(State::flanking, flanking) |
              state_if(State::in_cover, terrain == Terrain::cover) |
              state_if(State::in_difficult, terrain == Terrain::difficult),
          from_allies};
}

int loss_in_a_tick(const FightEffects& effects, const Party& unit) {
  EffectList counted;
  count_effects(effects, Occasion::begins_turn, unit.bearer(), nullptr, counted);
  return health_parts * (d20::health_from(counted, EffectKind::bleeds) -
                         d20::health_from(counted, EffectKind::heals));
}

d20::Situation BlowTable::situation_of(const Party& striker, const Party& target, Manner manner,
                                       EffectSpan effects) {
  return {manner.attack,
          {striker.kind->against(*target.kind), striker.conditions, striker.engaged},
          {target.kind->stats, target.conditions, target.engaged},
          manner.distance,
          manner.flanks,
          effects};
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
      on_a_wound += harm_of_inflicting(*effect, striker, target, manner);
  }
  tabled.aftermath = static_cast<int>(
      std::clamp<std::int64_t>(on_a_wound * tabled.wound_chance / TabledBlow::certain, 0,
                               std::int64_t{limits::health} * health_parts));
  return tabled;
}

TabledBlow BlowTable::work_out(const Party& striker, const Party& target, Manner manner,
                               EffectList& counted) const {
  counted.clear();
  if (counts_effects(striker, target)) {
    d20::count_in_blow(setup_.effects, manner.attack, manner.is_extra, striker.bearer(),
                       target.bearer(), counted);
  }
  TabledBlow tabled{
      aim(setup_.combat, setup_.damage, situation_of(striker, target, manner, counted))};
  if (manner.is_stray) {
    // It has landed already: any face but 20 is a plain hit.
    tabled.is_stray = true;
    tabled.blow.edge = -1;
    tabled.blow.striker_diminished_edge = 0;
    tabled.blow.advantage = tabled.blow.disadvantage = false;
  }
  tabled.extra_attacks = how_many(counted, EffectKind::extra_attack);
  tabulate_faces(striker, target, tabled);
  return tabled;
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
    return loss_in_a_tick(setup_.effects, unit) +
           work_out(striker, unit, manner, counted).mean_damage -
           work_out(unit, striker, back, counted).mean_damage;
  };
  return (plight_of(afflicted) - plight_of(target)) * std::min(effect.turns, most_turns);
}

}  // namespace sandtable::detail::grid

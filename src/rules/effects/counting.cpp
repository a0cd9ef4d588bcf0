#include "rules/effects/counting.hpp"

#include <algorithm>

#include "base/contains.hpp"

namespace sandtable::detail {
namespace {

bool has_effect(const Bearer& unit, EffectKind kind, Name name) {
  const auto says_so = [&](const CodedEffect& effect) {
    return effect.kind == kind && effect.quality == name;
  };
  return std::ranges::any_of(unit.effects.own, says_so) ||
         std::ranges::any_of(unit.received,
                             [&](const CodedEffect* given) { return says_so(*given); });
}

bool has_as_its_own(const Bearer& unit, Name name) {
  return contains(unit.effects.names, name) || has_effect(unit, EffectKind::counts_as, name);
}

bool holds(const CodedCondition& condition, const Bearer& unit) {
  const bool matches = (condition.states & unit.states) != 0 ||
                       (condition.least_moved > 0 && unit.moved >= condition.least_moved) ||
                       (condition.further_than > 0 && unit.distance > condition.further_than) ||
                       std::ranges::any_of(condition.names, [&](Name name) {
                         return has_as_its_own(unit, name) || unit.timers.has_quality(name) ||
                                name == unit.standing_in;
                       });
  return matches != condition.is_negated;
}

bool would_change(const Bearer& taker, const CodedEffect& effect) {
  switch (effect.kind) {
    using enum EffectKind;
    case inflicts:
    case gains:
      return !has_as_its_own(taker, effect.quality) && !taker.ignores(effect.quality);
    case is_cured:
      return taker.timers.has_quality(effect.quality);
    case regains:
      return taker.timers.has_used(effect.quality);
    default:
      return true;
  }
}

bool can_count(const CodedEffect& effect, const Bearer& owner, const Bearer* other) {
  const Bearer* const taker =
      effect.kind == EffectKind::inflicts || effect.for_enemy ? other : &owner;
  if (taker != nullptr && !would_change(*taker, effect)) return false;
  return std::ranges::all_of(effect.conditions, [&](const CodedCondition& condition) {
    const Bearer* const unit = condition.is_of_other ? other : &owner;
    return unit != nullptr && holds(condition, *unit);
  });
}

}  // namespace

bool Bearer::ignores(Name name) const { return has_effect(*this, EffectKind::ignores, name); }

bool Bearer::keeps_move() const { return has_effect(*this, EffectKind::keeps_move, 0); }

bool takes_hold(const CodedEffect& burst, const Bearer& unit) {
  return !unit.ignores(burst.source) && can_count(burst, unit, nullptr);
}

bool has_run_out(const UnitEffects& unit, const Timers& timers) {
  const auto is_any_shot = [](const CodedCondition& condition) {
    return condition.states == state_if(State::shots);
  };
  return std::ranges::any_of(unit.own, [&](const CodedEffect& effect) {
    return effect.kind == EffectKind::cannot_attack && effect.is_late && !effect.for_enemy &&
           !is_tossed(effect) && timers.is_spent(effect) &&
           std::ranges::all_of(effect.conditions, is_any_shot);
  });
}

void count_effects(const FightEffects& fight, Occasion occasion, const Bearer& owner,
                   const Bearer* other, EffectList& counted) {
  const auto consider = [&](const CodedEffect& effect, bool may_be_ignored) {
    if (effect.occasion != occasion || owner.timers.is_spent(effect) != effect.is_late) return;
    if (may_be_ignored && other != nullptr && other->ignores(effect.source)) return;
    if (can_count(effect, owner, other)) counted.push_back(&effect);
  };
  for (const CodedEffect& effect : owner.effects.own) consider(effect, true);
  for (const CodedEffect* effect : owner.received)
    consider(*effect, effect->reach > 0 && !effect->is_hostile());
  for (const Timers::Timer& timer : owner.timers.running()) {
    if (timer.number != Timers::inflicted) continue;
    for (const CodedEffect& effect : fight.if_inflicted[static_cast<std::size_t>(timer.name)])
      consider(effect, false);
  }
}

std::vector<CodedEffect> copies_of(EffectSpan effects) {
  std::vector<CodedEffect> copies;
  for (const CodedEffect* effect : effects) copies.push_back(*effect);
  return copies;
}

}  // namespace sandtable::detail

#include "rules/effects/counting.hpp"

#include <algorithm>

#include "base/contains.hpp"

namespace sandtable::detail {
namespace {

bool has_as_its_own(const Bearer& unit, Name name) { return contains(unit.effects.names, name); }

bool holds(const CodedCondition& condition, const Bearer& unit) {
  const bool matches =
      (condition.states & unit.states) != 0 || std::ranges::any_of(condition.names, [&](Name name) {
        return has_as_its_own(unit, name) || unit.timers.has_quality(name) ||
               name == unit.standing_in;
      });
  return matches != condition.is_negated;
}

bool can_count(const CodedEffect& effect, const Bearer& owner, const Bearer* other) {
  if (other != nullptr && effect.kind == EffectKind::inflicts &&
      (has_as_its_own(*other, effect.quality) || other->ignores(effect.quality)))
    return false;
  return std::ranges::all_of(effect.conditions, [&](const CodedCondition& condition) {
    const Bearer* const unit = condition.is_of_other ? other : &owner;
    return unit != nullptr && holds(condition, *unit);
  });
}

}  // namespace

bool Bearer::ignores(Name name) const {
  const auto says_so = [&](const CodedEffect& effect) {
    return effect.kind == EffectKind::ignores && effect.quality == name;
  };
  return std::ranges::any_of(effects.own, says_so) ||
         std::ranges::any_of(received, [&](const CodedEffect* given) { return says_so(*given); });
}

void count_effects(const FightEffects& fight, Occasion occasion, const Bearer& owner,
                   const Bearer* other, EffectList& counted) {
  const auto consider = [&](const CodedEffect& effect, bool may_be_ignored) {
    if (effect.occasion != occasion || owner.timers.is_spent(effect)) return;
    if (may_be_ignored && other != nullptr && other->ignores(effect.source)) return;
    if (can_count(effect, owner, other)) counted.push_back(&effect);
  };
  for (const CodedEffect& effect : owner.effects.own) consider(effect, true);
  for (const CodedEffect* effect : owner.received)
    consider(*effect, effect->reach > 0 && !effect->is_hostile);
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

#pragma once

#include <span>
#include <vector>

#include "rules/effects/timers.hpp"

// Which effects count at one moment. Every duel and battle, in both systems, asks here.
namespace sandtable::detail {

using EffectList = std::vector<const CodedEffect*>;
using EffectSpan = std::span<const CodedEffect* const>;

/// A unit as effects see it at one moment.
struct Bearer {
  const UnitEffects& effects;
  const Timers& timers;
  States states = 0;
  EffectSpan received;  ///< From auras, and from the ground that it stands on.
  Name standing_in = no_name;
  int moved = 0;
  int distance = 1;  ///< To the other unit.

  [[nodiscard]] bool ignores(Name name) const;
  [[nodiscard]] bool keeps_move() const;
};

/// Adds to `counted` each of the owner's effects that is for this occasion, is not spent or
/// ignored, and whose conditions hold. `other` is null where there is no other unit.
void count_effects(const FightEffects& fight, Occasion occasion, const Bearer& owner,
                   const Bearer* other, EffectList& counted);

/// Whether another's burst that has reached the unit counts for it.
bool takes_hold(const CodedEffect& burst, const Bearer& unit);

/// Whether its shots are used up for good.
bool has_run_out(const UnitEffects& unit, const Timers& timers);

inline int sum_of(EffectSpan effects, EffectKind kind) {
  int sum = 0;
  for (const CodedEffect* effect : effects) sum += effect->kind == kind ? effect->amount : 0;
  return sum;
}

inline int how_many(EffectSpan effects, EffectKind kind) {
  int count = 0;
  for (const CodedEffect* effect : effects) count += effect->kind == kind ? 1 : 0;
  return count;
}

/// For a record that outlives its fight.
std::vector<CodedEffect> copies_of(EffectSpan effects);

}  // namespace sandtable::detail

#pragma once

#include <compare>
#include <cstdint>

#include "dice/faces.hpp"

// The part of a d20 attack that the dice decide. Every back end, the exact solver and the replay
// call `strike`.

namespace sandtable::detail::d20 {

/// What each row of the attack table does to one target, after its damage reduction.
template <class Number>
struct DamageOf {
  Number natural_20{};
  Number critical{};
  Number hit{};
  Number glancing{};

  auto operator<=>(const DamageOf&) const = default;
};
using Damage = DamageOf<std::int16_t>;

/// The rarer parts of a blow. `strike` skips each that no lane needs.
struct RareParts {
  bool second_die = false;
  bool loss_on_failure = false;
  bool drain = false;
  bool fumble = false;  ///< A natural 1 misses.
  bool keen = false;    ///< Its natural 20 begins at another face than the rules'.

  bool operator==(const RareParts&) const = default;
};

/// An attack about to be rolled, with everything but the dice and the two healths worked out. With
/// vectors for its numbers, it is another blow in each lane.
template <class Number>
struct BlowOf {
  Number edge{};  ///< Attack less defense, while neither unit is diminished.
  Mask<Number> advantage{};
  Mask<Number> disadvantage{};
  Number striker_diminished_at{};
  Number striker_diminished_edge{};
  Number target_diminished_at{};
  Number target_diminished_edge{};
  Number highest_plain_face{};  ///< Any above it counts as a natural 20.
  Number critical_margin{};
  Number glancing_margin{};
  DamageOf<Number> damage;
  Number morale_face{};      ///< The lowest face with which the target passes.
  Number loss_on_failure{};  ///< What it loses on top if it fails: to pursuit, or by crumbling.

  Number drains_halves{};  ///< Of what the damage takes, and the next besides.
  Number drains{};
  Number striker_full{};
  Mask<Number> crumbles{};  ///< A target that fails then stands, if it has any health left.
  RareParts rare_parts;

  bool operator==(const BlowOf&) const = default;
};
using Blow = BlowOf<std::int16_t>;

template <class N>
struct Struck {
  N roll;
  N margin;
  N damage;
  N health;  ///< What the target has left.
  N striker_health;
  Mask<N> hit;
  Mask<N> wounds;         ///< It hit, and did damage.
  Mask<N> checks_morale;  ///< Only meaningful if the damage left it some health.
  Mask<N> out;            ///< Destroyed, broken or shattered.
};

/// The entry of `rows` for the attack table's row. A miss gives 0.
template <class N, class Number>
SANDTABLE_INLINE N by_attack_table(const BlowOf<Number>& blow, N roll, N margin,
                                   const DamageOf<Number>& rows) {
  N entry = margin >= all<N>(blow.glancing_margin) ? all<N>(rows.glancing) : N{};
  entry = margin >= 0 ? all<N>(rows.hit) : entry;
  entry = margin >= all<N>(blow.critical_margin) ? all<N>(rows.critical) : entry;
  if (blow.rare_parts.fumble) entry = roll == 1 ? N{} : entry;
  return roll > all<N>(blow.highest_plain_face) ? all<N>(rows.natural_20) : entry;
}

template <class N, class Number>
SANDTABLE_INLINE N attack_roll(const BlowOf<Number>& blow, const D20Faces<N>& faces) {
  if (!blow.rare_parts.second_die) return faces.attack;
  const N unless_higher = blow.disadvantage ? lower(faces.attack, faces.advantage) : faces.attack;
  return blow.advantage ? higher(faces.attack, faces.advantage) : unless_higher;
}

template <class N, class Number>
SANDTABLE_INLINE Mask<N> fails_morale(const BlowOf<Number>& blow, N face) {
  return face < all<N>(blow.morale_face);
}

/// Health never passes full health. The sum is in this order to stay within a lane.
template <class N>
SANDTABLE_INLINE N after_regaining(N health, N amount, N full) {
  return lower<N>(health, full - amount) + amount;
}

/// The striker's health, after a wound that has taken so much.
template <class N, class Number>
SANDTABLE_INLINE N after_draining(const BlowOf<Number>& blow, N health, N taken) {
  const N full = all<N>(blow.striker_full);
  const N share = blow.drains_halves == 1 ? taken >> 1 : taken;
  return after_regaining<N>(after_regaining(health, all<N>(blow.drains), full),
                            blow.drains_halves > 0 ? share : N{}, full);
}

/// A unit's health once its turn has begun. At 0 it is destroyed before it can heal.
template <class N>
SANDTABLE_INLINE N after_tick(N health, N bleeds, N heals, N full) {
  const N left = health - bleeds;
  return left > 0 ? after_regaining(left, heals, full) : N{};
}

template <class N, class Number>
SANDTABLE_INLINE Struck<N> strike(const BlowOf<Number>& blow, const D20Faces<N>& faces,
                                  N striker_health, N target_health) {
  const N roll = attack_roll(blow, faces);
  N margin = roll + all<N>(blow.edge);
  const auto add_if_diminished = [&](N health, Number at, Number edge)
      __attribute__((always_inline)) {
    margin = health <= all<N>(at) ? margin + all<N>(edge) : margin;
  };
  add_if_diminished(striker_health, blow.striker_diminished_at, blow.striker_diminished_edge);
  add_if_diminished(target_health, blow.target_diminished_at, blow.target_diminished_edge);

  const N damage = by_attack_table(blow, roll, margin, blow.damage);
  N health = higher<N>(target_health - damage, N{});
  // Below this it has taken damage and is diminished. One bound for both keeps the chain of
  // comparisons short, and that chain sets the pace of the vector loop.
  const N shaken_below = lower<N>(target_health, all<N>(blow.target_diminished_at) + 1);
  const Mask<N> checks_morale = health < shaken_below;
  Mask<N> out = health < (fails_morale(blow, faces.morale) ? shaken_below : all<N>(1));
  if (blow.rare_parts.loss_on_failure) {
    health = out ? higher<N>(health - all<N>(blow.loss_on_failure), N{}) : health;
    out = blow.crumbles ? health == 0 : out;
  }

  Mask<N> hit = roll > all<N>(blow.highest_plain_face) || margin >= 0;
  if (blow.rare_parts.fumble) hit = hit && roll != 1;
  const Mask<N> wounds = hit && damage > 0;
  if (blow.rare_parts.drain) {
    striker_health = wounds ? after_draining(blow, striker_health, lower(damage, target_health))
                            : striker_health;
  }
  return {roll, margin, damage, health, striker_health, hit, wounds, checks_morale, out};
}

}  // namespace sandtable::detail::d20

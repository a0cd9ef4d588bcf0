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

/// An attack about to be rolled, with everything but the dice and the two healths worked out. With
/// vectors for its numbers, it is another blow in each lane.
template <class Number>
struct BlowOf {
  Number edge{};  ///< Attack less defense, while neither unit is diminished.
  Mask<Number> advantage{};
  Number striker_diminished_at{};
  Number striker_diminished_edge{};
  Number target_diminished_at{};
  Number target_diminished_edge{};
  Number critical_margin{};
  Number glancing_margin{};
  DamageOf<Number> damage;
  Number morale_face{};     ///< The lowest face with which the target passes.
  Number pursuit_damage{};  ///< What the target takes on top if it fails.
};
using Blow = BlowOf<std::int16_t>;

template <class N>
struct Struck {
  N roll;
  N margin;
  N damage;
  N health;  ///< What the target has left.
  Mask<N> hit;
  Mask<N> checks_morale;  ///< Only meaningful if the damage left it some health.
  Mask<N> out;            ///< Destroyed, broken or shattered.
};

/// The entry of `rows` for the attack table's row. A miss gives 0.
template <class N, class Number>
SANDTABLE_INLINE N by_attack_table(const BlowOf<Number>& blow, N roll, N margin,
                                   const DamageOf<Number>& rows) {
  N entry = margin >= blow.glancing_margin ? all<N>(rows.glancing) : N{};
  entry = margin >= 0 ? all<N>(rows.hit) : entry;
  entry = margin >= blow.critical_margin ? all<N>(rows.critical) : entry;
  return roll == 20 ? all<N>(rows.natural_20) : entry;
}

template <class N, class Number>
SANDTABLE_INLINE N attack_roll(const BlowOf<Number>& blow, const D20Faces<N>& faces) {
  return blow.advantage ? higher(faces.attack, faces.advantage) : faces.attack;
}

template <class N, class Number>
SANDTABLE_INLINE Mask<N> fails_morale(const BlowOf<Number>& blow, N face) {
  return face < blow.morale_face;
}

template <class N, class Number>
SANDTABLE_INLINE Struck<N> strike(const BlowOf<Number>& blow, const D20Faces<N>& faces,
                                  N striker_health, N target_health) {
  const N roll = attack_roll(blow, faces);
  N margin = roll + blow.edge;
  margin =
      striker_health <= blow.striker_diminished_at ? margin + blow.striker_diminished_edge : margin;
  margin =
      target_health <= blow.target_diminished_at ? margin + blow.target_diminished_edge : margin;

  const N damage = by_attack_table(blow, roll, margin, blow.damage);
  N health = higher<N>(target_health - damage, N{});
  // Below this it has taken damage and is diminished. One bound for both keeps the chain of
  // comparisons short, and that chain sets the pace of the vector loop.
  const N shaken_below = lower<N>(target_health, all<N>(blow.target_diminished_at) + 1);
  const Mask<N> checks_morale = health < shaken_below;
  const Mask<N> out = health < (fails_morale(blow, faces.morale) ? shaken_below : all<N>(1));
  if (maybe(blow.pursuit_damage > 0))
    health = out ? higher<N>(health - blow.pursuit_damage, N{}) : health;
  return {roll, margin, damage, health, roll == 20 || margin >= 0, checks_morale, out};
}

}  // namespace sandtable::detail::d20

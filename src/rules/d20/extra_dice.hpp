#pragma once

#include <cstdint>

#include "rules/d20/transition.hpp"

namespace sandtable::detail::d20 {

// The dice that a flowchart's step rolls after its three d20: damage dice, and then a d100 for each
// effect that inflicts by chance. Whatever they can come to has been worked out and listed, so they
// only pick the step's damage from one list, and its link after a wound from another.
// A toss is a step with no blow, whose dice pick its one link.

struct ExtraDie {
  std::int16_t sides = 0;  ///< One with none follows a step's last.
  std::int16_t at_most =
      0;  ///< A face above this is one stride further on. If it is -1, each pip past the first is.
  std::int16_t stride = 0;  ///< In the list of links. It is 0 for a damage die.

  auto operator<=>(const ExtraDie&) const = default;
};

/// As a step's `first_damage`, it marks a toss.
inline constexpr std::int16_t no_damage = -1;

/// A flowchart's three lists.
struct ExtraDice {
  const ExtraDie* dice = nullptr;
  const Damage* damages = nullptr;
  const LinkOf<std::int16_t>* wounds = nullptr;
};

/// Places in the two lists, counted from a step's first.
template <class N>
struct Picked {
  N damage{};
  N wound{};
};

/// Each die takes one draw of the trial's.
template <class N>
SANDTABLE_INLINE Picked<N> roll_extra(const ExtraDie* die, auto& trial_dice) {
  Picked<N> picked;
  for (; die->sides > 0; ++die) {
    const N face = face_of<N>(trial_dice.draw(static_cast<std::uint16_t>(die->sides)));
    if (die->stride == 0) {
      picked.damage += face - 1;
    } else if (die->at_most < 0) {
      picked.wound += (face - 1) * die->stride;
    } else {
      picked.wound += face > die->at_most ? all<N>(die->stride) : N{};
    }
  }
  return picked;
}

template <class Number>
SANDTABLE_INLINE StepOf<Number> as_picked(StepOf<Number> step, Picked<int> picked,
                                          const ExtraDice& lists) {
  const auto [next, rounds] = lists.wounds[step.first_wound + picked.wound];
  step.after_wound = {next, rounds};
  if (step.first_damage == no_damage) {
    step.after_miss = step.after_harmless_hit = step.after_wound;
  } else {
    const auto [natural_20, critical, hit, glancing] =
        lists.damages[step.first_damage + picked.damage];
    step.blow.damage = {natural_20, critical, hit, glancing};
  }
  return step;
}

/// A whole step of one trial, from the first of its dice.
template <class Number>
SANDTABLE_INLINE DuelState<int> roll_step(const StepOf<Number>& step, const ExtraDice& lists,
                                          auto& trial_dice, const DuelState<int>& now) {
  const D20Faces<int> faces = d20_faces<int>(trial_dice.draw(d20_outcomes));
  if (step.first_die == 0) return take_step(step, faces, now);
  return take_step(as_picked(step, roll_extra<int>(lists.dice + step.first_die, trial_dice), lists),
                   faces, now);
}

}  // namespace sandtable::detail::d20

#pragma once

#include "dice/faces.hpp"
#include "dice/trial_dice.hpp"
#include "rules/d20/plan.hpp"
#include "rules/ending.hpp"
#include "rules/us3d6/duel.hpp"

// One trial of a plan, from start to finish: what a CUDA thread does, and a campaign.

namespace sandtable::detail {

SANDTABLE_INLINE Ending play_one(const d20::PlanStart& plan, const d20::Step* steps,
                                 TrialDice<ScalarLanes> dice) {
  // Not an array, which a GPU would keep in memory rather than in registers.
  int a = plan.health[Side::a];
  int b = plan.health[Side::b];
  Ending ending{Outcome::stalemate, plan.max_rounds};
  d20::Link link = plan.start;
  for (int round = link.rounds; round <= plan.max_rounds; round += link.rounds) {
    const d20::Step& step = steps[link.step];
    const bool a_strikes = step.striker == Side::a;
    const auto struck = strike(step.blow, d20_faces<int>(dice.draw(d20_outcomes)),
                               a_strikes ? a : b, a_strikes ? b : a);
    a = a_strikes ? a : struck.health;
    b = a_strikes ? struck.health : b;
    if (struck.out) {
      ending = {win_for(step.striker), round};
      break;
    }
    link = struck.hit ? step.after_hit : step.after_miss;
  }
  ending.lost = {{plan.health[Side::a] - a, plan.health[Side::b] - b}};
  return ending;
}

SANDTABLE_INLINE Ending play_one(const us3d6::Plan& plan, TrialDice<ScalarLanes> dice) {
  int a = plan.strength[Side::a];
  int b = plan.strength[Side::b];
  int rounds = 0;
  while (a > 0 && b > 0 && rounds < plan.max_rounds) {
    const D6Faces<int> faces = d6_faces<int>(dice.draw(d6_outcomes));
    const auto clashed =
        clash(plan.round(++rounds), plan.losses, faces.a.total(), faces.b.total(), a, b);
    a = us3d6::strength_after(a, clashed.a_loss);
    b = us3d6::strength_after(b, clashed.b_loss);
  }
  return {static_cast<Outcome>(us3d6::outcome_at(a, b)),
          rounds,
          {{plan.strength[Side::a] - a, plan.strength[Side::b] - b}}};
}

}  // namespace sandtable::detail

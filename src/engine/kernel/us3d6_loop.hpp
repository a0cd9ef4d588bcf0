#pragma once

#include "dice/faces.hpp"
#include "engine/kernel/trial_vectors.hpp"

namespace sandtable::detail {

/// Plays a heat of 3d6 duels, one round of every trial at a time.
template <class Lanes>
class Us3d6Loop {
 public:
  SANDTABLE_INLINE static void play(const us3d6::Plan& plan, const Heat& heat, Endings& endings) {
    Trials field(heat, [&](Pack& pack, Mask<N> in_heat) {
      pack.a = in_heat ? all<N>(plan.strength[Side::a]) : N{};
      pack.b = all<N>(plan.strength[Side::b]);
      pack.rounds = N{};
    });

    for (int number = 1; number <= plan.max_rounds && field.has_live_packs(); ++number) {
      const us3d6::Round round = plan.round(number);
      field.for_live([](Pack& pack) {
        const D6Faces<N> faces = d6_faces<N>(pack.dice.draw(d6_outcomes));
        pack.roll = {{faces.a.total(), faces.b.total()}};
      });
      field.sift([&](Pack& pack) {
        const Mask<N> due = fights_on(pack);
        const auto clashed =
            clash(round, plan.losses, pack.roll[Side::a], pack.roll[Side::b], pack.a, pack.b);
        pack.a = due ? us3d6::strength_after(pack.a, clashed.a_loss) : pack.a;
        pack.b = due ? us3d6::strength_after(pack.b, clashed.b_loss) : pack.b;
        pack.rounds = due ? pack.rounds + 1 : pack.rounds;
        return fights_on(pack);
      });
    }

    field.report(endings, [&](const Pack& pack) -> typename Trials::Result {
      return {plan.strength[Side::a] - pack.a, plan.strength[Side::b] - pack.b, pack.rounds,
              us3d6::outcome_at(pack.a, pack.b)};
    });
  }

 private:
  using N = typename Lanes::Number;

  struct Pack {
    TrialDice<Lanes> dice;
    N a, b;  ///< Unit Strength.
    N rounds;
    BySide<N> roll;
  };
  using Trials = Field<Lanes, Pack>;

  SANDTABLE_INLINE static Mask<N> fights_on(const Pack& pack) { return lower(pack.a, pack.b) > 0; }
};

}  // namespace sandtable::detail

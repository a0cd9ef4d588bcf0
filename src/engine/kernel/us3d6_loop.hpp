#pragma once

#include "dice/faces.hpp"
#include "engine/kernel/trial_vectors.hpp"

namespace sandtable::detail {

/// Plays a group of 3d6 duels, one round of every trial at a time.
template <class Lanes>
class Us3d6Loop {
 public:
  SANDTABLE_INLINE static void play(const us3d6::Flowchart& chart, const TrialGroup& group,
                                    Endings& endings) {
    Trials trials(group, [&](TrialVector& vector, Mask<N> in_group) {
      vector.now.strength.a = in_group ? all<N>(chart.strength[Side::a]) : N{};
      vector.now.strength.b = all<N>(chart.strength[Side::b]);
      vector.now.rounds = vector.now.spare = N{};
    });

    const auto roll = [](TrialVector& vector) {
      const auto [a, b] = split_by_side(vector.dice.draw(d6_outcomes));
      return BothSides{three_d6_total<N>(a), three_d6_total<N>(b)};
    };
    for (int number = 1; number <= chart.max_rounds && trials.go_on(); ++number) {
      trials.pack_if_sparse([](const TrialVector& vector) { return going(vector); });
      const us3d6::Round round = chart.round(number, chart.edges.data());
      trials.sift(roll, [&](TrialVector& vector, BothSides rolled) {
        const Mask<N> due = going(vector) >= 0;
        auto& [a, b] = vector.now.strength;
        const auto clashed = clash(round, chart.losses, rolled.a, rolled.b, a, b);
        a = due ? us3d6::strength_after(a, clashed.a_loss) : a;
        b = due ? us3d6::strength_after(b, clashed.b_loss) : b;
        vector.now.rounds = due ? vector.now.rounds + 1 : vector.now.rounds;
        return going(vector);
      });
    }

    trials.report(endings, [&](const TrialVector& vector) -> typename Trials::Result {
      const auto [a, b] = vector.now.strength;
      return {a, b, vector.now.rounds, us3d6::outcome_at(a, b)};
    });
  }

 private:
  using N = typename Lanes::Number;

  struct BothSides {
    N a, b;
  };

  struct State {
    BothSides strength;
    N rounds;
    N spare;  ///< Numbers are packed in whole words.
  };

  struct TrialVector {
    TrialDice<Lanes> dice;
    State now;
    BothSides rolled;
  };
  using Trials = TrialVectors<Lanes, TrialVector>;

  /// Negative once a side has no strength left.
  SANDTABLE_INLINE static N going(const TrialVector& vector) {
    return lower(vector.now.strength.a, vector.now.strength.b) - 1;
  }
};

}  // namespace sandtable::detail

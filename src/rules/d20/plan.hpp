#pragma once

#include <cstdint>
#include <vector>

#include "rules/d20/transition.hpp"
#include "rules/d20/turn.hpp"

namespace sandtable::detail::d20 {

using Link = LinkOf<std::int16_t>;

struct Step : StepOf<std::int16_t> {
  std::uint8_t beat = 0;  ///< Its place among the four blows that a round can have.

  [[nodiscard]] Side striker() const { return a_strikes ? Side::a : Side::b; }
};

/// How a duel begins, and how long it may last.
struct PlanStart {
  BySide<std::int16_t> health{};
  std::int16_t max_rounds = 0;
  Link start;

  template <class N>
  [[nodiscard]] SANDTABLE_INLINE DuelState<N> state() const {
    return {{all<N>(health[Side::a]), all<N>(health[Side::b])},
            all<N>(start.rounds),
            all<N>(start.step)};
  }
};

/// Every blow that a duel can come to, and what follows each: the turns, played once for all
/// trials. It is a line that ends in a loop, and it forks only where cavalry steps back after a
/// hit.
struct Plan : PlanStart {
  std::vector<Step> steps;
};

/// Forks come only in melee, where positions differ in no more than: whose turn it is, attack or
/// retaliation, a step back to come, and for each unit fatigue and one of four other conditions.
inline constexpr int most_steps_at_once = 2 * 2 * 2 * (2 * 4) * (2 * 4);

Plan plan_duel(const Duel& duel, Side leader);

/// A plan for each side that may act first.
struct Plans {
  explicit Plans(const Duel& duel);

  [[nodiscard]] const Plan& for_coin(bool coin) const { return by_leader[leader_of(first, coin)]; }

  First first;
  BySide<Plan> by_leader;  ///< That of a side that never leads has no steps.
};

}  // namespace sandtable::detail::d20

#pragma once

#include <cstdint>
#include <vector>

#include "rules/d20/turn.hpp"

namespace sandtable::detail::d20 {

/// The way from one blow to the next.
struct Link {
  std::int16_t step = 0;
  std::int16_t rounds =
      0;  ///< How many begin on the way. Past `max_rounds`, `step` is never reached.
};

struct Step {
  Blow blow;
  Side striker = Side::a;
  std::uint8_t beat = 0;  ///< Its place among the four blows that a round can have.
  bool forks = false;     ///< False if `after_hit` is `after_miss`.
  Link after_miss;
  Link after_hit;
};

/// How a duel begins, and how long it may last.
struct PlanStart {
  BySide<std::int16_t> health{};
  std::int16_t max_rounds = 0;
  Link start;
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

}  // namespace sandtable::detail::d20

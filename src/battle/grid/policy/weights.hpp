#pragma once

#include <cstdint>
#include <string_view>

#include "sandtable/rules/vocabulary.hpp"

namespace sandtable::detail::grid {

/// A weight, in 256ths.
using Weight = int;
inline constexpr Weight whole = 1 << 8;

constexpr int weighed(std::int64_t amount, Weight weight) {
  return static_cast<int>(amount * weight >> 8);
}

/// What a unit is worth, besides the threat of its melee.
struct Prizes {
  Weight shots;    ///< The threat of its shots.
  Weight body;     ///< The blows that it takes for the rest.
  Weight wounded;  ///< The share of its threat that it keeps to its last point of health.
};
inline constexpr Prizes fair_prizes{.shots = whole, .body = whole, .wounded = whole / 2};

/// What a unit makes of the harm that it may come to before its next turn.
struct Fears {
  Weight melee;  ///< From enemies that are free to come.
  Weight shots;
  Weight melee_share;  ///< How much each friend within an enemy's reach draws it away.
  Weight shot_share;
  Weight front;  ///< How much less an attack counts if it can only come from straight ahead.
  // How the state of the battle lessens them all.
  Weight bold_when_outshot;
  Weight bold_when_ahead;
};

/// How much each term of the valuation counts. These are a doctrine's judgement, and no rules.
struct Weights {
  Prizes prizes;
  Fears fighter;
  Fears shooter;  ///< One with no weapon for melee.
  Weight prey;    ///< An enemy shooter's worth is multiplied by this.

  // What a blow brings and costs, besides the worth that it removes.
  Weight strike;       ///< Any blow, as against none.
  Weight retaliation;  ///< The one that it draws.
  Weight exchange;     ///< The same, if it strikes from where it stands.
  Weight parting;      ///< Parting attacks.
  Weight pinning;      ///< A turn's harm of a free shooter that it engages.

  Weight haste_when_outshot;
  Weight haste_when_ahead;
  Weight haste_when_joined;  ///< Once a melee has begun.

  // What it misses by being far from its quarry, as a share of a blow for each turn's march.
  Weight haste;
  Weight shooter_haste;
  Weight remoteness;  ///< How much a turn's march counts against a quarry.
  Weight fatigue;     ///< The share of its worth that a run costs.

  // What a place is worth.
  Weight gap;   ///< To hold one against the odds, or to keep behind it, in turns of its own harm.
  Weight aura;  ///< What it gives its allies from there.

  // Sieges. These are shares of a typical unit's worth.
  Weight breach;     ///< The structure that is in the way.
  Weight objective;  ///< A turn's march toward it, or for its defender toward his post.
};

/// Calls `visit` with the name of each weight, the weight, and whether self-play tunes it.
template <class Visit>
constexpr void for_each_weight(Weights& weights, Visit visit) {
  const auto tuned = [&](std::string_view name, Weight& weight) { visit(name, weight, true); };
  const auto fixed = [&](std::string_view name, Weight& weight) { visit(name, weight, false); };
  tuned("prizes.shots", weights.prizes.shots);
  tuned("prizes.body", weights.prizes.body);
  tuned("prizes.wounded", weights.prizes.wounded);
  tuned("fighter.melee", weights.fighter.melee);
  tuned("fighter.shots", weights.fighter.shots);
  tuned("fighter.melee_share", weights.fighter.melee_share);
  tuned("fighter.shot_share", weights.fighter.shot_share);
  tuned("fighter.front", weights.fighter.front);
  tuned("fighter.bold_when_outshot", weights.fighter.bold_when_outshot);
  tuned("fighter.bold_when_ahead", weights.fighter.bold_when_ahead);
  tuned("shooter.melee", weights.shooter.melee);
  tuned("shooter.shots", weights.shooter.shots);
  tuned("shooter.melee_share", weights.shooter.melee_share);
  tuned("shooter.shot_share", weights.shooter.shot_share);
  tuned("shooter.front", weights.shooter.front);
  tuned("shooter.bold_when_outshot", weights.shooter.bold_when_outshot);
  tuned("shooter.bold_when_ahead", weights.shooter.bold_when_ahead);
  tuned("prey", weights.prey);
  tuned("strike", weights.strike);
  tuned("retaliation", weights.retaliation);
  tuned("exchange", weights.exchange);
  tuned("parting", weights.parting);
  tuned("pinning", weights.pinning);
  tuned("haste_when_outshot", weights.haste_when_outshot);
  tuned("haste_when_ahead", weights.haste_when_ahead);
  tuned("haste_when_joined", weights.haste_when_joined);
  tuned("haste", weights.haste);
  tuned("shooter_haste", weights.shooter_haste);
  tuned("remoteness", weights.remoteness);
  tuned("fatigue", weights.fatigue);
  // These seldom count in such battles, and are set by the studies of tests/cases.
  fixed("gap", weights.gap);
  fixed("aura", weights.aura);
  fixed("breach", weights.breach);
  fixed("objective", weights.objective);
}

/// A share is no more than the whole.
Weights within_bounds(Weights weights);

/// No two players judge alike, and odds that rested on one would jump with its quirks. So each side
/// has a *temper* for each battle, which raises some of the tuned weights and lowers the others.
/// Temper 0 leaves them as they are.
inline constexpr int tempers = 32;
Weights tempered(Weights weights, int temper);

/// `nearest` has those of `combined`, for the work of a siege.
const Weights& weights_of(Doctrine doctrine, int temper = 0);

}  // namespace sandtable::detail::grid

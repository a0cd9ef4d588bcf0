#pragma once

#include <cstdint>

#include "sandtable/rules/vocabulary.hpp"

namespace sandtable::detail::grid {

/// A weight, in 256ths.
using Weight = int;
inline constexpr Weight whole = 256;

constexpr int weighed(std::int64_t amount, Weight weight) {
  return static_cast<int>(amount * weight / whole);
}

/// How much each term of the valuation counts. These are a doctrine's judgement, and no rules.
struct Weights {
  // What a unit is worth, besides the threat of its melee.
  Weight shots;    ///< The threat of its shots.
  Weight body;     ///< The blows that it takes for the rest.
  Weight wounded;  ///< The share of its threat that it keeps to its last point of health.
  Weight prey;     ///< An enemy shooter's worth is multiplied by this.

  // What a blow brings and costs, besides the worth that it removes.
  Weight strike;       ///< Any blow, as against none.
  Weight retaliation;  ///< The one that it draws.
  Weight parting;      ///< Parting attacks.
  Weight pinning;      ///< A turn's harm of a free shooter that it engages.

  // What it risks before its next turn.
  Weight melee_risk;  ///< From enemies that are free to come.
  Weight shot_risk;
  Weight melee_share;  ///< How much each friend within an enemy's reach draws it away.
  Weight shot_share;

  // How the state of the battle changes its caution, and its haste.
  Weight bold_when_outshot;
  Weight bold_when_ahead;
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

/// `nearest` has those of `combined`, for the work of a siege.
const Weights& weights_of(Doctrine doctrine);

}  // namespace sandtable::detail::grid

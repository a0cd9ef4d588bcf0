#pragma once

#include <algorithm>
#include <functional>
#include <vector>

#include "rules/d20/turn_state.hpp"

// A *toss* is the dice that effects roll before a blow or a tick: whether each counts, and how much
// it bleeds or heals.
namespace sandtable::detail::d20 {

/// For any die but a blow's three d20.
using RollDie = std::function<int(int sides)>;

/// How a unit checks its morale.
struct Nerve {
  int needs = 1;
  int hardest = 1;  ///< A check needs no higher face than this, so with 1 it never fails.
  bool has_advantage = false;
  bool has_disadvantage = false;
  bool crumbles = false;

  /// The lowest face that passes.
  [[nodiscard]] int face(int modifier = 0) const {
    return std::clamp(needs - modifier, 1, hardest);
  }
};

/// In a tick, the first two are both its unit's.
struct Nerves {
  Nerve striker, target;
  Nerve in_blow;  ///< The target's, for the check that the blow may cause.
};

/// One die of a toss.
struct TossedDie {
  const CodedEffect* effect;
  int sides;
  int at_most;  ///< A face up to this is within its chance, or fails its check. It is -1 for an
                ///< amount.
  bool is_check = false;
  int face = 0;
};

/// One way in which a toss can fall, but for its amounts.
struct TossWay {
  EffectList failed;
  double chance = 1;
};

/// In the order in which they are rolled, with those for amounts last.
std::vector<TossedDie> dice_of_toss(EffectSpan counted, const Nerves& nerves);

/// Takes the effects that fail out of `counted`, and gives the dice their faces.
Tossed roll_toss(EffectList& counted, const Nerves& nerves, std::vector<TossedDie>& dice,
                 const RollDie& die);

/// By the dice that show more than `at_most`, which are the bits of a way's place. Dice past the
/// `most` fall the likelier way.
std::vector<TossWay> ways_of_toss(EffectSpan counted, const Nerves& nerves, int most);

/// Whether its die is the second of the morale check that a blow may cause.
inline bool is_second_morale_die(const CodedEffect& effect) {
  return effect.kind == EffectKind::morale_advantage ||
         effect.kind == EffectKind::morale_disadvantage;
}

}  // namespace sandtable::detail::d20

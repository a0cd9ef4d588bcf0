#pragma once

#include <memory>
#include <variant>

#include "rules/d20/duel.hpp"
#include "rules/personal/duel.hpp"
#include "rules/us3d6/duel.hpp"

namespace sandtable::detail {

struct Battle;
using SharedBattle = std::shared_ptr<const Battle>;

/// A match-up in one system: all that the engine needs to know. Duels are equal by their numbers,
/// and battles only if they are the same one.
using Engagement = std::variant<d20::Duel, us3d6::Duel, personal::Duel, SharedBattle>;

/// A duel of two units.
Engagement make_engagement(System system, const Rules& rules, const Unit& a, const Unit& b,
                           const Terms& terms);

/// What an engagement can cost, which is the same in every trial.
struct Stakes {
  BySide<int> full;        ///< Health in d20, Unit Strength in 3d6.
  BySide<int> began;       ///< Less than that, for a unit that begins wounded.
  BySide<Fate> if_beaten;  ///< The fate of a unit that loses with some left.
  int max_rounds;

  [[nodiscard]] Fate fate_when_beaten(Side side, int left) const {
    return left == 0 ? Fate::destroyed : if_beaten[side];
  }
};

Stakes stakes_of(const Engagement& engagement);

inline const Battle* battle_in(const Engagement& engagement) {
  const auto* battle = std::get_if<SharedBattle>(&engagement);
  return battle != nullptr ? battle->get() : nullptr;
}

}  // namespace sandtable::detail

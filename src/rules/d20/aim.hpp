#pragma once

#include "rules/d20/turn.hpp"
#include "rules/modifiers.hpp"

namespace sandtable::detail::d20 {

/// A blow's modifiers one by one, but for diminished, which `strike` adds.
struct BlowModifiers {
  Modifiers attack, defense, morale;
};

/// The blow that is due in `position`.
Blow aim(const Duel& duel, const Position& position, BlowModifiers* itemised = nullptr);

}  // namespace sandtable::detail::d20

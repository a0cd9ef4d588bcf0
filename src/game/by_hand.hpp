#pragma once

#include <string_view>

#include "game/choice.hpp"
#include "sandtable/study/study.hpp"

namespace sandtable::detail {

/// The position with what the game master has set, as in "b2 health 9; b2 at C4; round 3". Those
/// are a position's own keys. Throws InputError if one is wrong, or the rules forbid the result.
BattlePosition set_by_hand(const BattlePosition& position, std::string_view settings,
                           const Study& study, const Tags& tags);

}  // namespace sandtable::detail

#pragma once

#include <vector>

#include "battle/grid/survey.hpp"

namespace sandtable::detail {

/// "a1" for side a's first unit.
std::string tag_of(Side side, std::size_t listed);

/// What makes the field's position impossible, if it has one. A flaw's key is one of the
/// position's. Engagements need tiles only `on_grid`.
std::vector<grid::Flaw> survey_position(const Rules& rules, const BySide<Force>& forces,
                                        const Field& field, const Terms& terms, bool on_grid);

}  // namespace sandtable::detail

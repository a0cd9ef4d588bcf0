#pragma once

#include "battle/grid/battle_log.hpp"
#include "battle/grid/setup.hpp"
#include "sandtable/report/answer.hpp"

namespace sandtable::detail {

/// "a1", "b12": a unit's side, and its place in its army.
std::string tag_of(int unit, const grid::Setup& setup);

/// The field in text. Of open ground it shows only the part that has units on it.
std::vector<std::string> picture_of(const grid::BattleState& state, const grid::Setup& setup);

/// What a page needs to draw the field after each round. Of open ground it has so many tiles round
/// the units.
Tables field_tables(std::span<const grid::BattleLog::Round> rounds, const grid::Setup& setup,
                    int margin = 1);

}  // namespace sandtable::detail

#pragma once

#include "game/match.hpp"

// Each system's Match.
namespace sandtable::detail {

std::unique_ptr<Match> match_of(const grid::Setup& setup);
std::unique_ptr<Match> match_of(const line::Setup& setup);

std::vector<Plight> plights_in(const grid::BattleState& state);
std::vector<Plight> plights_in(const line::LineState& state, const line::Setup& setup);

}  // namespace sandtable::detail

#pragma once

#include <string>

#include "experiments/advice/advice.hpp"
#include "game/kept_game.hpp"
#include "sandtable/report/summary.hpp"

// A game in a player's words.
namespace sandtable::detail {

std::string name_in(Side side, const KeptGame& game);
/// "b2 lancers".
std::string name_in(int unit, const KeptGame& game);

/// "b2 lancers attacks a1 guard from C4".
std::string telling_of(const Choice& choice, const KeptGame& game);

/// "breaks them 62% of the time, and takes 1.2 on average". Empty if there is nothing to say.
std::string telling_of(const Prospect& prospect, const KeptGame& game);

/// "Round 3: party is to act", or how the game has ended.
std::string state_of(const KeptGame& game);

/// Four cells: a choice's unit, deed, tile and target. It is one of the game's present moment.
void add_choice(const Choice& choice, const KeptGame& game, Table& table);

/// Where the choice's unit ends. Empty in a system with no tiles.
std::optional<Tile> end_of(const Choice& choice, const KeptGame& game);

}  // namespace sandtable::detail

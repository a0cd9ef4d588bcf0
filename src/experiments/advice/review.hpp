#pragma once

#include <vector>

#include "experiments/advice/ranking.hpp"
#include "game/kept_game.hpp"

namespace sandtable::detail {

/// All scores and gains are side a's, but for a mistake's cost.
struct Review {
  /// For one of the game's entries.
  struct Step {
    int round;
    Side side;
    Estimate before;
    Estimate play;  ///< What its choice has gained over the tactics' own.
  };

  struct Mistake {
    std::size_t step;
    Choice better;
    Estimate cost;
  };

  std::vector<Step> steps;
  Estimate last;                  ///< After them all.
  std::vector<Mistake> mistakes;  ///< The costliest first.
  // From the first score, these add up to the last.
  BySide<Estimate> play{};
  Estimate by_hand, dice;
};

/// `effort` is for each choice. An entry that still waits for a roll is left out.
Review review_game(const KeptGame& game, Players& players, RankingEffort effort);

}  // namespace sandtable::detail

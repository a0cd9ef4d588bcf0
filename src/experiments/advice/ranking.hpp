#pragma once

#include <vector>

#include "experiments/advice/players.hpp"

// What each of some choices is worth to the side that is to act. docs/methods-advice.md has the
// method.
namespace sandtable::detail {

struct Rated {
  Choice choice;
  Estimate gain;  ///< In score, over what the tactics would choose.
  Estimate score;
  std::int64_t playouts = 0;
};

struct Ranking {
  Estimate plain;           ///< The score with the tactics' own choice.
  std::vector<Rated> rows;  ///< Best first.
  double battles = 0;       ///< The work that it took.
};

struct RankingEffort {
  double battles;  ///< As long as so many battles from this moment on. Each choice gets a playout
                   ///< or two, whatever that takes.
  std::uint64_t seed;
  bool measures_first =
      false;  ///< The first candidate is played to the end too, however bad it is.
};

/// Of the players' moment, which must not be the battle's end.
Ranking rank_choices(Players& players, const std::vector<Proposal>& candidates,
                     RankingEffort effort);

}  // namespace sandtable::detail

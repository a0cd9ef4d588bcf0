#pragma once

#include <cstddef>

#include "sandtable/analysis/statistics.hpp"

namespace sandtable {

/// Where two fighters should aim, and what hit locations do to their fight.
struct Aims {
  struct Fight {
    Odds odds;
    double mean_rounds = 0;
    double first_round = 0;  ///< The chance that it ends in the first round.
    double by_ruin = 0;      ///< The chance that it ends with the loser's health to spare.
  };

  std::size_t matchup = 0;
  ByEnum<Location, ByEnum<Location, Fight>> table{};  ///< By side a's aim, then side b's.
  Fight without_locations;
  BySide<Location> best{};  ///< The aim that scores most against the enemy's best answer to it.
  BySide<Location>
      best_reply{};  ///< The one that scores most against the enemy's aim in the study.
};

}  // namespace sandtable

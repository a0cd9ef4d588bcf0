#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "experiments/advice/ranking.hpp"

namespace sandtable::detail {

/// What a choice is expected to do at once, or in 3d6 within its round.
struct Prospect {
  double dealt = 0;   ///< To its target, or else to all enemies.
  double breaks = 0;  ///< The chance that it takes that target, or any enemy, out of the fight.
  double healed = 0;  ///< Among its own side.
  double taken = 0;   ///< By the unit itself, as is the next.
  double falls = 0;
};

Prospect prospect_of(Match& match, const Choice& choice, const Tags& tags);

/// A choice, with what there is to be said for it.
struct Reasoned {
  Choice choice;
  Prospect prospect;
  std::vector<int> threats_before, threats_after;
};

struct Advice {
  Ranking ranking;
  /// The best choice, and the rest of the side's turn if every die shows its middle.
  std::vector<Reasoned> turn;
};

/// The first advice that is worth showing takes so many battles.
inline constexpr int first_advice = 2'000;

/// For the side to act at the players' moment, where they are left. With a `unit`, it rates each of
/// that one's tiles, and plans no turn.
Advice advise(Players& players, const Tags& tags, std::optional<int> unit, RankingEffort effort);

/// Of the unit that the tactics would move next, the best of a few choices.
Choice quick_choice(Players& players, RankingEffort effort);

/// The tactics' own choice first, unless `first` is given, and none twice.
std::vector<Proposal> candidates_for(Match& match, std::span<const int> units,
                                     Match::Breadth breadth, const Choice* first = nullptr);

}  // namespace sandtable::detail

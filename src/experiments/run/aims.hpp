#pragma once

#include "experiments/odds_finder.hpp"
#include "sandtable/experiments/aims.hpp"
#include "sandtable/experiments/run.hpp"
#include "sandtable/study/study.hpp"

namespace sandtable::detail {

/// The fights that `weigh_aims` takes.
inline constexpr std::size_t fights_to_weigh_aims =
    every<Location>().size() * every<Location>().size() + 1;

/// Those in which a choice of aim matters.
std::vector<Bout> bouts_with_aims(const Study& study);

/// Fights a match-up of fighters with every pair of aims, and with none, on the same dice.
Aims weigh_aims(const Study& study, std::size_t matchup, OddsFinder& finder);

/// True for the side's best aim and for any that is as good: against that aim of the enemy's, or
/// else against its best answer.
bool is_among_best(Side side, Location own, const Aims& aims, std::optional<Location> enemy = {});

}  // namespace sandtable::detail

#pragma once

#include <functional>
#include <span>
#include <string_view>

#include "experiments/odds_finder.hpp"
#include "sandtable/experiments/run.hpp"

namespace sandtable::detail {

Stream stream_of(const Study& study, System system, std::string_view matchup);

Job job_of(const Study& study, System system, const Matchup& matchup);

/// Throws InputError if the study has no match-up, or one that `method` cannot take.
void require_fightable(const Study& study, Method method);

/// Takes some jobs and their results, which it may move from.
using TakeResults = std::function<void(std::span<const Job>, std::span<MatchupResult>)>;

/// Fights every match-up in every system, in order, and few enough at a time that their results
/// stay small. This is `share` of the whole experiment.
void fight_study(const Study& study, OddsFinder& finder, double share, const TakeResults& take);

}  // namespace sandtable::detail

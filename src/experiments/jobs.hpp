#pragma once

#include <functional>
#include <span>
#include <string_view>

#include "experiments/odds_finder.hpp"
#include "sandtable/experiments/run.hpp"
#include "study/contenders.hpp"

namespace sandtable::detail {

Stream stream_of(const Study& study, System system, std::string_view matchup);

SharedBattle battle_of(const Study& study, System system, const Matchup& matchup,
                       const BySide<Force>& forces);

/// As it is written, or as it is fought under some plans.
Job job_of(const Study& study, System system, const Matchup& matchup, const Plans& plans = {});

/// For each of the match-ups, or nothing if it is fought as written.
std::vector<Plans> choose_plans(const Study& study, System system,
                                std::span<const Matchup* const> matchups, OddsFinder& finder);

/// Throws InputError if the study has no match-up, or one that `method` cannot take.
void require_fightable(const Study& study, Method method);

/// Takes some jobs and their results, which it may move from.
using TakeResults = std::function<void(std::span<const Job>, std::span<FoughtMatchup>)>;

/// Fights every match-up in every system, in order, and few enough at a time that their results
/// stay small.
void fight_study(const Study& study, OddsFinder& finder, const TakeResults& take);

}  // namespace sandtable::detail

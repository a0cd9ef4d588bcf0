#pragma once

#include <cstdint>
#include <optional>
#include <variant>

#include "battle/battle.hpp"
#include "engine/schedule/runner.hpp"
#include "rules/d20/fight.hpp"
#include "rules/us3d6/fight.hpp"

namespace sandtable::detail {

/// A battle's log points into its job.
using Replay =
    std::variant<d20::Fight, us3d6::Fight, personal::Fight, grid::BattleLog, line::BattleLog>;

/// Plays one trial again with the dice that the sampler gives it, and records everything.
Replay replay(const Job& job, std::int64_t trial);

inline Ending ending_of(const Replay& replay) {
  return std::visit([](const auto& fight) -> Ending { return fight.ending; }, replay);
}

/// The first trial from `first` on, and below `end`, that has this outcome.
std::optional<std::int64_t> find_trial(const Job& job, Outcome outcome, std::int64_t first,
                                       std::int64_t end, Runner& runner);

}  // namespace sandtable::detail

#pragma once

#include "commands/call.hpp"
#include "sandtable/experiments/run.hpp"

namespace sandtable::detail::commands {

using Summarise = Summary (*)(const Study&, const RunResult&,
                              std::span<const FoughtMatchup> firsts);

/// Fights a study into the reports that the call's outline lists.
Answer run_into_reports(Call& call, const Study& study, const Effort& effort, Summarise summarise);

}  // namespace sandtable::detail::commands

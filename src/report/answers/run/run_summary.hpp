#pragma once

#include "sandtable/experiments/run.hpp"
#include "sandtable/report/summary.hpp"

namespace sandtable::detail {

Summary run_summary(const Study& study, const RunResult& run,
                    std::span<const MatchupResult> battles = {});

}  // namespace sandtable::detail

#pragma once

#include "report/model/summary.hpp"
#include "sandtable/experiments/run.hpp"

namespace sandtable::detail {

Summary run_summary(const Study& study, const RunResult& run,
                    std::span<const MatchupResult> battles = {});

}  // namespace sandtable::detail

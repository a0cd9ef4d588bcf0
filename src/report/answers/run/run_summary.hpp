#pragma once

#include "sandtable/experiments/run.hpp"
#include "sandtable/report/summary.hpp"

namespace sandtable::detail {

inline constexpr std::size_t most_matchups_listed = 10;

/// `firsts` are the results of that many match-ups in each system.
Summary run_summary(const Study& study, const RunResult& run,
                    std::span<const FoughtMatchup> firsts);

}  // namespace sandtable::detail

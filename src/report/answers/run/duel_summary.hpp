#pragma once

#include "report/model/summary.hpp"
#include "sandtable/experiments/run.hpp"

namespace sandtable::detail {

/// For a study of one match-up, whose results the run has kept.
Summary duel_summary(const Study& study, const RunResult& run);

}  // namespace sandtable::detail

#pragma once

#include "sandtable/experiments/run.hpp"
#include "sandtable/report/table.hpp"

namespace sandtable::detail {

Table calibration_table(const Study& study, const RunResult& run);
Table calibration_gaps_table(const RunResult& run);
Table calibration_summary_table(const RunResult& run);
Table calibration_misfits_table(const Study& study, const RunResult& run);

}  // namespace sandtable::detail

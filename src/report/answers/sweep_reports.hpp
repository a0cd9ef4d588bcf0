#pragma once

#include "sandtable/experiments/sweep.hpp"
#include "sandtable/report/answer.hpp"

namespace sandtable::detail {

/// Rows of sweep.csv, from what SweepOptions::on_results gets.
Table sweep_rows(const SweepPlan& plan, std::size_t point, const Study& study,
                 std::span<const FoughtMatchup> results, std::span<const SweepCell> cells);

/// All but sweep.csv, which is written as the sweep goes on.
Answer sweep_answer(const SweepResult& sweep, bool is_of_rulings);

}  // namespace sandtable::detail

#pragma once

#include "commands/call.hpp"
#include "sandtable/experiments/run.hpp"

namespace sandtable::detail::commands {

struct StudyRun {
  RunResult result;
  Answer answer;
};

/// Fights a study into the reports that the call's outline lists. `also` sees the results too.
StudyRun run_into_reports(Call& call, const Study& study,
                          const decltype(RunOptions::on_results)& also = {});

}  // namespace sandtable::detail::commands

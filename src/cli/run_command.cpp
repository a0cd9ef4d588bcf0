#include "cli/command.hpp"
#include "experiments/jobs.hpp"
#include "report/run_files.hpp"
#include "report/run_summary.hpp"

namespace sandtable::detail::cli {
namespace {

Exit run(Invocation& call) {
  const Study study = call.resolve(call.draft(call.operand()));
  RunOptions options{call.machine(), call.effort()};
  require_fightable(study, options.effort.method.value_or(Method::sample));
  RunFiles files(study, call.reports(), options.machine.threads);
  options.on_results = [&](std::span<const MatchupResult> results) { files.add(results); };
  const RunResult result = run_study(study, options);
  call.conclude(files.finish(result, run_summary(study, result)), result.work);
  return Exit::done;
}

}  // namespace

Command run_command() {
  return {"run",
          "STUDY",
          "Who wins, at what loss, and does the strength rating predict it?",
          "Fights every match-up of the study, and writes the reports to the folder reports/.",
          "sandtable run study.toml --trials 1e6\n"
          "sandtable run study.toml --system d20 --set ancestries.orc.health=17 --out tougher",
          fighting_flags(),
          run};
}

}  // namespace sandtable::detail::cli

#include "commands/study_run.hpp"

#include "analysis/idleness.hpp"
#include "experiments/jobs.hpp"
#include "report/answers/run/run_reports.hpp"
#include "report/writers/json.hpp"

namespace sandtable::detail::commands {

Answer run_into_reports(Call& call, const Study& study, const Effort& effort, Summarise summarise) {
  std::set<std::string>& wanted = call.outline().reports;
  for (const std::string& idle : RunReports::names_idle_for(study)) wanted.erase(idle);
  call.note_if(idle_in_matchups(study));
  RunOptions options{call.begin_work(), effort};
  require_fightable(study, options.effort.method.value_or(Method::sample));

  RunReports reports(study, wanted, options.machine.threads,
                     std::bind_front(&Call::add_rows, &call));
  options.on_results = std::bind_front(&RunReports::add, &reports);
  const RunResult result = run_study(study, options);
  if (wanted.contains("run.json"))
    write_run_json(study, result, std::bind_front(&Call::add_text, &call, "run.json"));
  Answer answer = reports.finish(result);
  answer.summary = summarise(study, result, reports.firsts());
  return answer;
}

}  // namespace sandtable::detail::commands

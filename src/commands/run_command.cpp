#include <algorithm>

#include "base/text.hpp"
#include "commands/command.hpp"
#include "commands/matchup_flags.hpp"
#include "commands/study_run.hpp"
#include "report/answers/run/run_reports.hpp"
#include "report/answers/run/run_summary.hpp"

namespace sandtable::detail::commands {
namespace {

constexpr Flag reports_flag{"reports", "NAMES",
                            "write only these, as in win_rates,calibration (default: all)", true};

std::set<std::string> wanted_reports(const Arguments& arguments) {
  const std::vector<std::string> files = RunReports::names();
  if (!arguments.has(reports_flag)) return {files.begin(), files.end()};
  std::vector<std::string> stems;
  for (const std::string& file : files) stems.push_back(file.substr(0, file.find('.')));
  std::set<std::string> wanted;
  for (const std::string& typed : split(join(arguments.values(reports_flag), ","), ",;")) {
    const auto stem = std::ranges::find(stems, fold(typed.substr(0, typed.find('.'))));
    if (stem == stems.end())
      throw InputError("there is no report " + in_quotes(typed) + Problems().suggest(typed, stems));
    wanted.insert(files[static_cast<std::size_t>(stem - stems.begin())]);
  }
  if (wanted.empty()) throw InputError("name at least one report, such as win_rates");
  return wanted;
}

Answer run(Call& call) {
  const Study study = with_chosen_matchups(
      call.resolve(call.draft(call.operand()), pairing_for(call.arguments())), call.arguments());
  call.outline().reports = wanted_reports(call.arguments());
  return run_into_reports(call, study, call.effort(), run_summary);
}

}  // namespace

Command run_command() {
  return {"run",
          "STUDY",
          "Who wins, at what loss, and does the strength rating predict it?",
          "Fights every match-up of the study, and writes the reports to the folder reports/.",
          "sandtable run study.toml --trials 1e6\n"
          "sandtable run study.toml --system d20 --set ancestries.orc.health=17 --out tougher",
          fighting_flags({reports_flag, only_matchup, all_pairs}),
          Product::reports,
          RunReports::names(),
          run};
}

}  // namespace sandtable::detail::commands

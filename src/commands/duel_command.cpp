#include <algorithm>

#include "base/text.hpp"
#include "commands/command.hpp"
#include "commands/matchup_flags.hpp"
#include "commands/study_run.hpp"
#include "report/answers/run/duel_summary.hpp"
#include "report/answers/run/run_reports.hpp"
#include "report/answers/unit_reports.hpp"
#include "study/formats/toml_in.hpp"

namespace sandtable::detail::commands {
namespace {

constexpr Flag study_flag{"study", "FILE", "take the rules from a study, and name its units"};

bool asks_for_dice(const Arguments& arguments) {
  const auto is_of_dice = [](const std::string& setting) {
    const std::string key = fold(parse_setting(setting, {}).children.front().key);
    return key == flags::trials.name || key == flags::seed.name;
  };
  return arguments.has(flags::trials) || arguments.has(flags::precision) ||
         arguments.has(flags::seed) ||
         std::ranges::any_of(arguments.values(flags::set), is_of_dice);
}

Answer duel(Call& call) {
  const Study study = duel_study(call, call.arguments().value(study_flag), call.operands());
  Effort effort = call.effort();
  if (!effort.method && !asks_for_dice(call.arguments())) effort.method = Method::automatic;
  Answer answer = run_into_reports(call, study, effort, duel_summary);
  answer.page.tables.emplace("stats", stat_cards_table(study));
  return answer;
}

}  // namespace

Command duel_command() {
  std::vector<Flag> own{study_flag};
  own.insert(own.end(), terms_flags.begin(), terms_flags.end());
  return {
      "duel",
      "UNIT_A UNIT_B",
      "Who wins between two units, with no file?",
      "A unit is words in any order: an ancestry, veterancy, type, weapons, armor, qualities "
      "and a\n"
      "stance, with key=value for the rest. Without a type, its weapons decide. Reports are\n"
      "written only with --out. It solves the duel exactly where that is quick, and samples with\n"
      "--trials, --precision, --seed or --method sample.",
      "sandtable duel \"veteran dwarf shield heavy\" \"elite orc two_handed\"\n"
      "sandtable duel \"elf longbow skirmish\" \"cavalry charge armor=light\" --distance 20",
      fighting_flags(own),
      Product::summary,
      RunReports::names(),
      duel};
}

}  // namespace sandtable::detail::commands

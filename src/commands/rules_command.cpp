#include "commands/command.hpp"
#include "report/answers/rules_reports.hpp"

namespace sandtable::detail::commands {
namespace {

Answer rules(Call& call) {
  return rules_answer(call.resolve(call.draft(call.operand()), Pairing::as_listed).rules);
}

}  // namespace

Command rules_command() {
  return {"rules",
          "[STUDY]",
          "Which rules are in force, and whose are they?",
          "Prints every number as TOML that a study can include, marked book, companion or ruling.",
          "sandtable rules > house-rules.toml\n"
          "sandtable rules study.toml --set rules.d20.morale_dc=15",
          {flags::set},
          Product::summary,
          {},
          rules};
}

}  // namespace sandtable::detail::commands

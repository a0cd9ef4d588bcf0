#include "cli/command.hpp"
#include "report/answers/rules_text.hpp"

namespace sandtable::detail::cli {
namespace {

Exit rules(Invocation& call) {
  print(rules_text(call.resolve(call.draft(call.operand()), Pairing::as_listed).rules));
  return Exit::done;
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
          rules};
}

}  // namespace sandtable::detail::cli

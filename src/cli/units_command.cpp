#include "cli/command.hpp"
#include "report/answers/unit_reports.hpp"

namespace sandtable::detail::cli {
namespace {

Exit units(Invocation& call) {
  const Study study = call.resolve(call.draft(call.operand()), Pairing::as_listed);
  if (study.units.empty()) throw InputError("the study has no units; add one, as [units.guard]");
  print(stat_cards(study));
  return Exit::done;
}

}  // namespace

Command units_command() {
  return {"units",
          "STUDY",
          "What are each unit's stats, cost and upkeep, and why?",
          "Prints a card for each unit.",
          "sandtable units study.toml --set units.guard.armor=medium",
          {flags::set},
          units};
}

}  // namespace sandtable::detail::cli

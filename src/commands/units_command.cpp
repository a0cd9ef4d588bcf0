#include "commands/command.hpp"
#include "report/answers/unit_reports.hpp"

namespace sandtable::detail::commands {
namespace {

Answer units(Call& call) {
  const Study study = call.resolve(call.draft(call.operand()), Pairing::as_listed);
  if (study.units.empty()) throw InputError("the study has no units; add one, as [units.guard]");
  return {stat_cards(study), {{"units", units_table(study)}}};
}

}  // namespace

Command units_command() {
  return {"units",
          "STUDY",
          "What are each unit's stats, cost and upkeep, and why?",
          "Prints a card for each unit.",
          "sandtable units study.toml --set units.guard.armor=medium",
          {flags::system, flags::set},
          Product::summary,
          {},
          units};
}

}  // namespace sandtable::detail::commands

#include "analysis/idleness.hpp"
#include "commands/command.hpp"
#include "report/answers/audit_reports.hpp"
#include "study/contenders.hpp"

namespace sandtable::detail::commands {
namespace {

Answer audit(Call& call) {
  const Study study = call.resolve(call.draft(call.operand()), Pairing::as_listed);
  const AuditResult result = audit_ratings(study, {call.begin_work(), call.effort()});
  constexpr std::size_t enough = 400;  // To have every ancestry and quality in them.
  const auto builds = std::span(result.builds).first(std::min(enough, result.builds.size()));
  call.note_if(idle_against_panel(study.rules, unit_systems(study), builds, builds));
  return audit_answer(study, result);
}

}  // namespace

Command audit_command() {
  return {
      "audit",
      "[STUDY]",
      "What does the book's rating get wrong, and what formula would do better?",
      "Fights a seeded sample of all legal builds, and fits what each part of a build is worth.",
      "sandtable audit\n"
      "sandtable audit study.toml --system d20 --set audit.qualities=charge,brace",
      fighting_flags(),
      Product::reports,
      {"report.html", "audit.csv", "audit_formulas.csv", "audit_cycles.csv",
       "audit_disagreements.csv"},
      audit};
}

}  // namespace sandtable::detail::commands

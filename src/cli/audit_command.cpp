#include "cli/command.hpp"
#include "report/answers/audit_reports.hpp"

namespace sandtable::detail::cli {
namespace {

Exit audit(Invocation& call) {
  const Study study = call.resolve(call.draft(call.operand()), Pairing::as_listed);
  const AuditResult result = audit_ratings(study, {call.machine(), call.effort()});
  call.conclude(audit_answer(study, result), result.work);
  return Exit::done;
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
      audit};
}

}  // namespace sandtable::detail::cli

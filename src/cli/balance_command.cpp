#include "cli/command.hpp"
#include "report/answers/balance_reports.hpp"

namespace sandtable::detail::cli {
namespace {

constexpr Flag ancestry{"ancestry", "NAME", "the one to judge and fix (default: judge all)"};
constexpr Flag tier{"tier", "N", "the tier for the fixes to aim at (default: its own)"};

Exit balance(Invocation& call) {
  const Arguments& arguments = call.arguments();
  const Study study = call.resolve(call.draft(call.operand()), Pairing::as_listed);
  if (arguments.has(flags::system) && study.systems != std::vector{System::d20}) {
    call.note("balance judges in d20 alone, since 3d6 sees only an ancestry's troops and tier");
  }
  const BalanceQuestion question{arguments.value(ancestry),
                                 arguments.number<int>(tier, range::stat)};
  const BalanceResult result = balance_ancestries(study, question, {call.machine(), call.effort()});
  call.conclude(balance_answer(study, result), result.work);
  return Exit::done;
}

}  // namespace

Command balance_command() {
  return {
      "balance",
      "[STUDY]",
      "Is this ancestry fair, and what would make it so?",
      "Measures its worth in tiers against a panel of peers, and searches for the smallest stat\n"
      "changes that bring it to its tier.",
      "sandtable balance study.toml --ancestry minotaur\n"
      "sandtable balance --ancestry ogre --tier 1 --set balance.lock=health",
      fighting_flags({ancestry, tier}),
      balance};
}

}  // namespace sandtable::detail::cli

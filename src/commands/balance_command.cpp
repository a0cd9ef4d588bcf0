#include "analysis/idleness.hpp"
#include "commands/command.hpp"
#include "experiments/panel.hpp"
#include "report/answers/balance_reports.hpp"

namespace sandtable::detail::commands {
namespace {

constexpr Flag ancestry{"ancestry", "NAME", "the one to judge and fix (default: judge all)"};
constexpr Flag tier{"tier", "N", "the tier for the fixes to aim at (default: its own)"};

std::optional<std::string> idle_in_balance(const Study& study, const BalanceResult& result) {
  const std::vector<Unit> panel = panel_of(study, study.balance.veterancies.front());
  std::vector<Unit> judged;
  for (Build build : kits_of(study)) {
    build.veterancy = study.balance.veterancies.front();
    for (const AncestryBalance& entry : result.ancestries) {
      build.ancestry = entry.ancestry;
      judged.push_back(build_unit(study.rules, entry.ancestry, build));
    }
  }
  return idle_against_panel(study.rules, std::array{System::d20}, judged, panel);
}

Answer balance(Call& call) {
  const Arguments& arguments = call.arguments();
  const Study study = call.resolve(call.draft(call.operand()), Pairing::as_listed);
  if (arguments.has(flags::system) && study.systems != std::vector{System::d20}) {
    call.note(
        "balance judges in d20 alone, since 3d6 sees none of the stats that a fix would change");
  }
  const BalanceQuestion question{arguments.value(ancestry),
                                 arguments.number<int>(tier, range::stat)};
  const BalanceResult result =
      balance_ancestries(study, question, {call.begin_work(), call.effort()});
  call.note_if(idle_in_balance(study, result));
  return balance_answer(study, result);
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
      Product::reports,
      {"report.html", "balance.csv", "balance_fixes.csv", "balance_ladder.csv", "balance_kits.csv"},
      balance};
}

}  // namespace sandtable::detail::commands

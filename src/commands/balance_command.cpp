#include <algorithm>

#include "analysis/idleness.hpp"
#include "base/text.hpp"
#include "commands/command.hpp"
#include "experiments/balance/appraiser.hpp"
#include "experiments/panel.hpp"
#include "report/answers/balance/balance_edits.hpp"
#include "report/answers/balance/balance_summary.hpp"
#include "report/answers/balance/balance_tables.hpp"
#include "study/contenders.hpp"
#include "study/fixes.hpp"

namespace sandtable::detail::commands {
namespace {

constexpr Flag ancestry{"ancestry", "NAMES", "those to judge and fix together (default: judge all)",
                        true};
constexpr Flag tier{"tier", "N", "the tier for the fixes to aim at (default: each one's own)"};
constexpr Flag quality{"quality", "NAMES", "traits whose worth, tier and price to find; or all",
                       true};
constexpr Flag write{"write", "FILE", "saves the fixes and prices as a study to include"};

/// A name may have a comma in it.
template <class Row>
std::vector<std::string> names_in(const Arguments& arguments, const Flag& flag,
                                  const Rows<Row>& rows) {
  std::vector<std::string> names;
  for (const std::string& value : arguments.values(flag)) {
    const std::vector<std::string> parts = split(value, ",;");
    if (parts.empty() || match_word(value, rows)) {
      names.push_back(value);
    } else {
      names.insert(names.end(), parts.begin(), parts.end());
    }
  }
  return names;
}

BalanceQuestion question_in(const Arguments& arguments, const Rules& rules) {
  BalanceQuestion question{.ancestries = names_in(arguments, ancestry, rules.ancestries),
                           .tier = arguments.number<int>(tier, range::stat),
                           .qualities = names_in(arguments, quality, rules.qualities)};
  if (question.qualities == std::vector<std::string>{"all"} && !rules.qualities.contains("all"))
    question.qualities = rules.qualities.names();
  if (arguments.has(write) && question.ancestries.empty() && question.qualities.empty())
    throw InputError(arguments.worded(
        "--write saves fixes, so it needs --ancestry or --quality with the names of those to fix"));
  return question;
}

std::optional<std::string> idle_in_balance(const Study& study, const BalanceResult& result) {
  std::vector<Subject> subjects;
  for (const AncestryBalance& of : result.ancestries) subjects.push_back({of.ancestry});
  for (const QualityBalance& of : result.qualities)
    subjects.push_back(Appraiser::human_with(of.quality));
  std::vector<Unit> judged;
  for (Build kit : kits_of(study)) {
    kit.veterancy = study.balance.veterancies.front();
    for (const Subject& subject : subjects)
      judged.push_back(build_unit(study.rules, subject.ancestry, subject.in(kit)));
  }
  const std::array systems{main_system(study)};
  return idle_against_panel(study.rules, systems, judged,
                            panel_of(study, study.balance.veterancies.front()), true);
}

Answer balance(Call& call) {
  const Draft draft = call.draft(call.operand());
  const Study study = call.resolve(draft, Pairing::as_listed);
  const BalanceQuestion question = question_in(call.arguments(), study.rules);
  const std::optional<std::string> file = call.arguments().value(write);
  if (file) call.outline().files.push_back({*file, Outline::Replaces::own_kind, Output::fixes});
  const BalanceResult result =
      balance_ancestries(study, question, {call.begin_work(), call.effort()});
  call.note_if(idle_in_balance(study, result));
  Answer answer{balance_summary(study, result, file.value_or("")),
                balance_tables(study, result),
                {{{"edits", edits_table(study, result)}}},
                result.work};
  if (file)
    answer.files.push_back({*file, fixes_study(rules_before_fixes(draft.tree()), study, result)});
  return answer;
}

}  // namespace

Command balance_command() {
  return {
      "balance",
      "[STUDY]",
      "Are these ancestries fair, and what is a trait worth?",
      "Measures worth in tiers against a panel of peers, and searches for the smallest changes\n"
      "that bring each ancestry to its tier.",
      "sandtable balance study.toml --ancestry minotaur,troll --write fixes.toml\n"
      "sandtable balance --ancestry ogre --tier 1 --set balance.lock=health\n"
      "sandtable balance --quality regeneration",
      fighting_flags({ancestry, tier, write, quality}),
      Product::reports,
      {"report.html", "balance.csv", "balance_fixes.csv", "balance_ladder.csv", "balance_kits.csv",
       "balance_yardsticks.csv", "balance_matchups.csv", "balance_remedies.csv",
       "balance_rivals.csv", "balance_3d6.csv", "balance_qualities.csv"},
      balance};
}

}  // namespace sandtable::detail::commands

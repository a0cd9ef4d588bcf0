#include <algorithm>

#include <fmt/format.h>

#include "analysis/idleness.hpp"
#include "base/text.hpp"
#include "commands/command.hpp"
#include "report/answers/check_reports.hpp"
#include "report/writers/markup.hpp"
#include "study/formats/text_file.hpp"

namespace sandtable::detail::commands {
namespace {

namespace fs = std::filesystem;

constexpr Flag baseline_flag{"baseline", "FILE",
                             "default: NAME.baseline.toml beside the study NAME.toml"};
constexpr Flag update{"update", "", "accept today's numbers, and write them as the baseline"};
constexpr Flag tolerance{"tolerance", "SHARE",
                         "how far a number may move (default 0.01, one point)"};
constexpr Flag junit{"junit", "FILE", "also write JUnit XML"};
constexpr Flag markdown{"markdown", "FILE", "also write the message as Markdown"};

void outline_files(Call& call, const fs::path& baseline) {
  Outline& outline = call.outline();
  if (call.arguments().has(update)) {
    outline.files.push_back({baseline, Outline::Replaces::its_input});
  } else {
    outline.inputs.insert(call.files().identity_of(baseline));
  }
  for (const auto& [flag, kind] : {std::pair(junit, Output::junit), {markdown, Output::markdown}}) {
    if (const auto file = call.arguments().value(flag))
      outline.files.push_back({*file, Outline::Replaces::own_kind, kind});
  }
}

std::optional<Baseline> earlier_baseline(const Call& call, const Study& study,
                                         const fs::path& file) {
  const Arguments& arguments = call.arguments();
  const Origin origin = Origin::named(file.string());
  if (!call.files().has(file)) {
    const bool is_needed = arguments.has(baseline_flag) || !study.check.guard.empty() ||
                           (study.check.expectations.empty() && study.check.verdicts.empty());
    if (arguments.has(update) || !is_needed) return std::nullopt;
    throw InputError(
        {origin.problem(arguments.worded("there is no such baseline; --update= writes it"))});
  }
  const std::string text = read_text_file(call.files(), file);
  if (text.empty() && arguments.has(update)) return std::nullopt;
  return read_baseline(text, origin);
}

/// Baselines of format 2 were made when `loadouts.cycles` was 10 unless a study said otherwise.
void keep_cycles_of(const Baseline& baseline, const Draft& draft, Study& study, Call& call) {
  const Node* const loadouts = draft.tree().find("loadouts");
  if (baseline.format >= 3 || (loadouts != nullptr && loadouts->find("cycles") != nullptr) ||
      flatten(baseline.study)["loadouts.cycles"] != "10")
    return;
  study.loadouts.cycles = 10;
  call.note(
      "this baseline has load-outs for 10 cycles, and so has the check; an update will have them "
      "for 1, unless the study sets loadouts.cycles");
}

/// This command again, with the flags that change the numbers, and --update.
std::string accept_command(const Call& call, const fs::path& baseline) {
  std::string command =
      fmt::format("sandtable check {} --baseline {} --update", shell_word(call.operands().front()),
                  shell_word(baseline.string()));
  for (const Flag& flag :
       {flags::set, flags::method, flags::trials, flags::precision, flags::seed, flags::play}) {
    for (const std::string& value : call.arguments().values(flag))
      command += ' ' + dashed(flag) + ' ' + shell_word(value);
  }
  return command;
}

Answer check(Call& call) {
  const Arguments& arguments = call.arguments();
  Draft draft = call.draft(call.operand());
  call.set_keys(draft, "check", std::array{tolerance});
  Study study = call.resolve(draft);
  const fs::path file =
      arguments.value(baseline_flag)
          .value_or(fs::path(call.operands().front()).replace_extension(".baseline.toml"));
  outline_files(call, file);
  call.note_if(idle_in_matchups(study));
  const Machine machine = call.begin_work();
  std::optional<Baseline> before = earlier_baseline(call, study, file);
  if (before && !arguments.has(update)) keep_cycles_of(*before, draft, study, call);
  std::optional<Baseline> unchecked;
  if (before && arguments.has(flags::system)) unchecked = before->split_off_all_but(study.systems);
  if (study.check.tolerance >= 0.5)
    call.note("the tolerance is a share, so 0.01 is one percentage point");

  CheckResult result =
      check_study(study, before, machine, call.effort(),
                  arguments.has(update) ? CheckFor::a_baseline : CheckFor::a_verdict);
  if (arguments.has(flags::system)) {
    std::erase_if(result.changed_inputs,
                  [](const Change& change) { return change.key == "systems"; });
  }
  Answer answer{.work = result.work};
  BaselineUse use;
  if (arguments.has(update)) {
    for (Finding& finding : result.findings) {
      if (finding.kind != Finding::Kind::expectation) finding.fails = finding.is_undecided = false;
    }
    if (unchecked) result.now.take_rows_of(std::move(*unchecked));
    answer.files.push_back({file, baseline_text(result.now)});
    use = {file, true};
  } else if (before) {
    use = {file, false, arguments.dialect() == Dialect::flags ? accept_command(call, file) : ""};
  }
  answer.summary = check_summary(study, result, use);
  answer.tables.emplace("check", check_table(result));
  answer.page.tables = check_page_tables(result);
  answer.passed = !result.fails();
  if (const auto path = arguments.value(junit))
    answer.files.push_back({*path, check_junit(result)});
  if (const auto path = arguments.value(markdown)) {
    const char* const title = result.fails() ? "Balance check: failed" : "Balance check: passed";
    answer.files.push_back({*path, to_markdown(title, answer.summary)});
  }
  return answer;
}

}  // namespace

Command check_command() {
  return {"check",
          "STUDY",
          "Have the balance numbers moved? For CI.",
          "Compares the study with its baseline and its [[expect]] bounds, and exits 1 at a "
          "change. It\n"
          "solves exactly where it can, samples further what is in doubt, and fails at a change "
          "that no\n"
          "match-up measures. With check.guard it keeps the verdicts of balance and loadouts too.",
          "sandtable check study.toml --update\n"
          "sandtable check study.toml --junit balance.xml --markdown balance.md",
          fighting_flags({baseline_flag, update, tolerance, junit, markdown}),
          Product::reports,
          {"report.html", "check.csv"},
          check};
}

}  // namespace sandtable::detail::commands

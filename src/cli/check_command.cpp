#include <algorithm>
#include <functional>
#include <set>

#include "base/text.hpp"
#include "cli/command.hpp"
#include "report/answers/check_reports.hpp"
#include "report/writers/markup.hpp"

namespace sandtable::detail::cli {
namespace {

namespace fs = std::filesystem;

constexpr Flag baseline_flag{"baseline", "FILE",
                             "default: NAME.baseline.toml beside the study NAME.toml"};
constexpr Flag update{"update", "", "accept today's numbers, and write them as the baseline"};
constexpr Flag tolerance{"tolerance", "SHARE",
                         "how far a number may move (default 0.01, one point)"};
constexpr Flag junit{"junit", "FILE", "also write JUnit XML"};
constexpr Flag markdown{"markdown", "FILE", "also write the message as Markdown"};

void require_distinct_files(const Invocation& call, const Draft& draft, const fs::path& baseline) {
  std::vector<fs::path> written{call.out_folder() / "check.csv", call.out_folder() / "report.html",
                                baseline};
  for (const Flag& flag : {junit, markdown}) {
    const auto file = call.arguments().value(flag);
    if (!file) continue;
    written.emplace_back(*file);
    if (fs::is_regular_file(*file) && !fs::is_empty(*file))
      call.guard().require_replaceable(*file, "name another file");
  }
  std::set<fs::path> taken = draft.files();
  for (const fs::path& file : written) {
    if (fs::is_other(file) || taken.insert(fs::weakly_canonical(fs::absolute(file))).second)
      continue;
    throw InputError(in_quotes(file.string()) +
                     " is named for two purposes, and one would overwrite the other");
  }
}

std::optional<Baseline> earlier_baseline(const Arguments& arguments, const Study& study,
                                         const fs::path& file) {
  const bool is_there = fs::exists(file) && !(arguments.has(update) && fs::is_empty(file));
  const bool is_needed = arguments.has(baseline_flag) || study.check.expectations.empty();
  if (!is_there && (arguments.has(update) || !is_needed)) return std::nullopt;
  return read_baseline(file);
}

/// Takes out the results of the systems that the study leaves out, and returns them.
decltype(Baseline::results) set_aside_other_systems(Baseline& baseline, const Study& study) {
  const auto is_fought = [&](const auto& row) {
    return std::ranges::count(study.systems, row.first.first) > 0;
  };
  auto others = baseline.results;
  std::erase_if(others, is_fought);
  std::erase_if(baseline.results, std::not_fn(is_fought));
  return others;
}

/// This command again, with the flags that change the numbers, and --update.
std::string accept_command(const Arguments& arguments, const fs::path& baseline) {
  std::string command =
      fmt::format("sandtable check {} --baseline {} --update",
                  shell_word(arguments.operands().front()), shell_word(baseline.string()));
  for (const Flag& flag :
       {flags::set, flags::method, flags::trials, flags::precision, flags::seed}) {
    for (const std::string& value : arguments.values(flag))
      command += ' ' + dashed(flag) + ' ' + shell_word(value);
  }
  return command;
}

Exit check(Invocation& call) {
  const Arguments& arguments = call.arguments();
  Draft draft = call.draft(call.operand());
  if (const auto share = arguments.value(tolerance))
    draft.set_text("check.tolerance", *share, dashed(tolerance));
  const Study study = call.resolve(draft);
  const fs::path file =
      arguments.value(baseline_flag)
          .value_or(fs::path(arguments.operands().front()).replace_extension(".baseline.toml"));
  require_distinct_files(call, draft, file);
  std::optional<Baseline> before = earlier_baseline(arguments, study, file);
  decltype(Baseline::results) unchecked;
  if (before && arguments.has(flags::system)) unchecked = set_aside_other_systems(*before, study);
  if (study.check.tolerance >= 0.5)
    call.note("the tolerance is a share, so 1 is 100 points and 0.01 is one");

  CheckResult result = check_study(study, before, call.machine(), call.effort());
  if (arguments.has(flags::system)) {
    std::erase_if(result.changed_inputs,
                  [](const Change& change) { return change.key == "systems"; });
  }
  BaselineUse use;
  if (arguments.has(update)) {
    for (Finding& finding : result.findings)
      finding.fails &= finding.kind == Finding::Kind::expectation;
    result.now.results.merge(unchecked);
    call.stage_file(file, baseline_text(result.now));
    use = {file};
  } else if (before) {
    use = {file, accept_command(arguments, file)};
  }

  const Summary summary = check_summary(study, result, use);
  if (const auto path = arguments.value(junit)) call.stage_file(*path, check_junit(result));
  if (const auto path = arguments.value(markdown)) {
    call.stage_file(
        *path,
        to_markdown(result.fails() ? "Balance check: failed" : "Balance check: passed", summary));
  }
  call.conclude({summary, {{"check.csv", check_table(result)}}}, result.work);
  if (result.fails() && call.is_quiet()) print(summary);
  return result.fails() ? Exit::check_failed : Exit::done;
}

}  // namespace

Command check_command() {
  return {"check",
          "STUDY",
          "Have the balance numbers moved? For CI.",
          "Compares the study with its baseline and its [[expect]] bounds, and exits 1 at a "
          "change. It\n"
          "solves exactly where it can, and never fails on sampling noise.",
          "sandtable check study.toml --update\n"
          "sandtable check study.toml --junit balance.xml --markdown balance.md",
          fighting_flags({baseline_flag, update, tolerance, junit, markdown}),
          check};
}

}  // namespace sandtable::detail::cli

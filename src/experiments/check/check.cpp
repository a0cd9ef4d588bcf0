#include "experiments/check/check.hpp"

#include <algorithm>
#include <iterator>
#include <map>

#include "base/text.hpp"
#include "experiments/check/verdicts.hpp"
#include "experiments/jobs.hpp"

namespace sandtable::detail {
namespace {

bool has_changed_play(const std::vector<Change>& changes) {
  return std::ranges::any_of(changes, [](const Change& change) {
    return change.key == "play" || change.key.ends_with(".play");
  });
}

/// A study with best play leaves out the orders that any other writes at their defaults.
bool is_left_open_or_spelled_out(const Change& change) {
  const std::string both = change.before + change.after;
  return (change.key.ends_with(".stance") && both == in_quotes(name_of(Stance{}))) ||
         (change.key.ends_with(".doctrine") && both == in_quotes(name_of(Doctrine{})));
}

void check_verdicts(const Study& study, const Options& options, CheckResult& check) {
  VerdictFinder finder(study, options);
  for (const VerdictExpectation& expected : study.check.verdicts)
    std::ranges::move(judge(expected, finder.judged(expected)), std::back_inserter(check.findings));
  finder.keep_in(check.now);
  finder.count_in(check.work);
}

}  // namespace

bool CheckResult::fails() const { return std::ranges::any_of(findings, &Finding::fails); }

CheckResult check_study(const Study& study, const std::optional<Baseline>& before,
                        const Machine& machine, const Effort& effort) {
  const std::vector<Expectation>& expectations = study.check.expectations;
  std::map<std::pair<System, std::size_t>, std::vector<std::size_t>> expected_of;
  for (std::size_t i = 0; i < expectations.size(); ++i) {
    expected_of[{expectations[i].system, expectations[i].matchup}].push_back(i);
  }

  CheckResult check{baseline_of(study), std::vector<Finding>(expectations.size())};
  OddsFinder finder(machine, effort, Method::automatic);
  const auto take = [&](std::span<const Job>, std::span<MatchupResult> results) {
    for (const auto& [system, matchup, result] : results) {
      check.now.results[{system, study.matchups[matchup].name}] = result_to_keep(result);
      for (const std::size_t i : expected_of[{system, matchup}])
        check.findings[i] = judge(expectations[i], study, result);
    }
  };
  const bool has_verdicts = !study.check.guard.empty() || !study.check.verdicts.empty();
  if (!has_verdicts || !bouts_of(study).empty()) fight_study(study, finder, 1, take);
  check.work = finder.work();
  if (has_verdicts) check_verdicts(study, {machine, effort}, check);
  if (!before) return check;

  std::ranges::move(compare(*before, check.now, study.check.tolerance),
                    std::back_inserter(check.findings));
  std::ranges::move(compare_verdicts(*before, check.now, study.check),
                    std::back_inserter(check.findings));
  check.changed_inputs = changes_between(flatten(before->study), flatten(check.now.study));
  if (has_changed_play(check.changed_inputs))
    std::erase_if(check.changed_inputs, is_left_open_or_spelled_out);
  check.has_corrected_battles =
      before->battles < check.now.battles &&
      std::ranges::any_of(check.findings, [&](const Finding& finding) {
        if (!finding.fails || finding.kind != Finding::Kind::share) return false;
        const auto matchup = std::ranges::find(study.matchups, finding.subject, &Matchup::name);
        return matchup != study.matchups.end() && matchup->between == Between::armies;
      });
  check.detectable_shift = detectable_shift(*before, check.now, study.check.tolerance);
  return check;
}

}  // namespace sandtable::detail

#include "experiments/check/check.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>
#include <map>
#include <set>

#include <fmt/ranges.h>

#include "base/text.hpp"
#include "battle/battle.hpp"
#include "experiments/armies/battleground.hpp"
#include "experiments/check/unmeasured.hpp"
#include "experiments/check/verdicts.hpp"
#include "experiments/jobs.hpp"
#include "sandtable/study/load.hpp"
#include "study/formats/toml_out.hpp"

namespace sandtable::detail {
namespace {

/// Fights the match-ups, each until the check has no more to learn from it.
class MatchupChecker {
 public:
  MatchupChecker(const Study& study, const std::optional<Baseline>& before, CheckFor purpose,
                 OddsFinder& finder, CheckResult& check)
      : study_(study),
        settings_(study.check),
        before_(before),
        purpose_(purpose),
        finder_(finder),
        check_(check) {
    for (std::size_t i = 0; const Expectation& expected : settings_.expectations)
      expected_of_[{expected.system, expected.matchup}].push_back(i++);
  }

  /// Returns those that are not just as they were in the baseline.
  std::vector<Bout> run() && {
    fight_study(study_, finder_, [&](std::span<const Job> jobs, std::span<FoughtMatchup> results) {
      for (std::size_t i = 0; i < jobs.size(); ++i) take(jobs[i], results[i]);
    });
    check_.work = finder_.work();
    check_.work.fewest_trials = std::min(fewest_trials_, check_.work.most_trials);
    return std::move(moved_);
  }

 private:
  void take(const Job& job, FoughtMatchup& fought) {
    const Matchup& matchup = study_.matchups[fought.matchup];
    const std::pair key(fought.system, matchup.name);
    const Baseline::Result* const old =
        before_ && before_->results.contains(key) ? &before_->results.at(key) : nullptr;
    const std::vector<std::size_t>& expected = expected_of_[{fought.system, fought.matchup}];
    const double weight = weight_of(job, matchup);
    const auto most = static_cast<std::int64_t>(static_cast<double>(settings_.max_trials) / weight);
    // A baseline with no signature has the study's trials, as this first look has.
    Baseline::Result first_look = result_to_keep(fought.distribution);
    if (first_look.trials > 0) first_look.signature = signature_of(job, weight);
    if (old == nullptr || differ(*old, first_look))
      moved_.push_back({fought.system, fought.matchup});
    finder_.sample_until(job, fought.distribution, most, [&](const Distribution& so_far) {
      return is_enough(so_far, old, expected);
    });

    Baseline::Result& kept = check_.now.results[key] = result_to_keep(fought.distribution);
    kept.signature = first_look.signature;
    if (kept.trials > 0) fewest_trials_ = std::min(fewest_trials_, kept.trials);
    for (const std::size_t i : expected)
      check_.findings[i] = judge(settings_.expectations[i], study_, fought.distribution);
    if (purpose_ == CheckFor::a_baseline && is_rough(kept)) ++check_.rough_matchups;
    if (old == nullptr) return;
    const std::int64_t in_doubt =
        kept.trials == 0 || finder_.is_told() ? kept.trials : std::max(kept.trials, most);
    check_.detectable_shift =
        std::max(*check_.detectable_shift,
                 settings_.tolerance +
                     noise_of_difference(noise_in(*old, old->trials), noise_in(kept, in_doubt)));
  }

  /// How many small battles one of its trials costs.
  [[nodiscard]] double weight_of(const Job& job, const Matchup& matchup) const {
    const Battle* const battle = battle_in(job.engagement);
    if (battle == nullptr) return 1;
    constexpr double weight_of_a_general = 500;
    return weight_of_battle(forces_in(study_, matchup)) *
           (battle->has_general() ? weight_of_a_general : 1);
  }

  std::uint32_t signature_of(Job job, double weight) {
    constexpr double trials = 1'024;
    job.stream = stream_of(0, "check", "signature");
    const Stage stage(finder_.progress(), Stage::unforeseen);
    const JobSettings settings{Method::sample,
                               static_cast<std::int64_t>(std::ceil(trials / weight))};
    const Baseline::Result result =
        result_to_keep(finder_.runner().fight({&job, 1}, settings).front());
    return static_cast<std::uint32_t>(
        stream_of(0, "", fmt::format("{:.9f}", fmt::join(result.shares, " "))).label);
  }

  [[nodiscard]] bool is_rough(const Baseline::Result& result) const {
    return noise_in(result, result.trials) > settings_.tolerance;
  }

  [[nodiscard]] bool is_enough(const Distribution& so_far, const Baseline::Result* old,
                               std::span<const std::size_t> expected) const {
    const Baseline::Result result = result_to_keep(so_far);
    const bool is_for_baseline = purpose_ == CheckFor::a_baseline;
    if (is_for_baseline && is_rough(result)) return false;
    std::vector<Finding> findings;
    if (old != nullptr && !is_for_baseline) findings = compare(*old, result, settings_.tolerance);
    for (const std::size_t i : expected)
      findings.push_back(judge(settings_.expectations[i], study_, so_far));
    return std::ranges::any_of(findings, &Finding::fails) ||
           std::ranges::none_of(findings, &Finding::is_undecided);
  }

  const Study& study_;
  const CheckSettings& settings_;
  const std::optional<Baseline>& before_;
  CheckFor purpose_;
  OddsFinder& finder_;
  CheckResult& check_;
  std::vector<Bout> moved_;
  std::int64_t fewest_trials_ = limits::trials;  // Once all have been sampled further.
  std::map<std::pair<System, std::size_t>, std::vector<std::size_t>> expected_of_;
};

void check_verdicts(const Study& study, const std::optional<Baseline>& before,
                    const Options& options, CheckResult& check) {
  VerdictFinder finder(study, options);
  for (const VerdictExpectation& expected : study.check.verdicts) {
    std::vector<Finding> findings = judge(expected, finder.judged(expected));
    if (std::ranges::any_of(findings, &Finding::is_undecided) && finder.can_look_closer())
      findings = judge(expected, finder.judged(expected, VerdictFinder::closer));
    std::ranges::move(findings, std::back_inserter(check.findings));
  }
  finder.keep_in(check.now);
  if (before && finder.can_look_closer()) {
    for (const Finding& finding : compare_verdicts(*before, check.now, study.check)) {
      if (finding.kind != Finding::Kind::worth || !finding.is_undecided) continue;
      check.now.worths[{*finding.system, finding.subject}] =
          finder.worth_of(finding.subject, *finding.system, VerdictFinder::closer);
    }
  }
  finder.count_in(check.work);
}

/// Formats 1 and 2 spell out the stance and doctrine that a study leaves open, and leave out an
/// endless room.
void as_written_today(std::vector<Change>& changes) {
  const std::string endless = in_quotes("endless");
  for (Change& change : changes) {
    if (change.key.ends_with(".room") && change.before.empty() && change.whole_table.empty())
      change.before = endless;
  }
  std::erase_if(changes, [](const Change& change) {
    const auto is_left_open = [&](std::string_view key, std::string_view usual) {
      return change.key.ends_with(key) && change.before == in_quotes(usual) && change.after.empty();
    };
    return change.before == change.after || is_left_open(".stance", name_of(Stance::advance)) ||
           is_left_open(".doctrine", name_of(Doctrine::combined));
  });
}

/// A rule that sandtable has gained since the baseline was played as it is by default. Nor is the
/// default that `room_behind` once had a change to the study.
void drop_new_rules(std::vector<Change>& changes) {
  const Settings builtin = flatten(rules_tree(builtin_rules()));
  for (Change& change : changes) {
    if (change.before.empty() && builtin.contains(change.key)) {
      change.before = builtin.at(change.key);
      change.whole_table.clear();
    }
  }
  std::erase_if(changes, [&](const Change& change) {
    if (change.key.ends_with(".room_behind")) return change.before == "100" && change.after.empty();
    return change.before == change.after;
  });
}

/// The prices and tiers of ready traits are not the study's doing. Any unit's cost that they move
/// is found all the same.
void drop_prices_of_ready_traits(const Rules& rules, std::vector<Change>& changes) {
  std::set<std::string> keys;
  for (const std::string& name : rules.qualities.names()) {
    for (const char* key : {"tier", "cost_multiple", "free_if_innate"}) {
      if (rules.qualities.at(name).is_ready_made)
        keys.insert(dotted(dotted("qualities", name), key));
    }
  }
  std::erase_if(changes, [&](const Change& change) {
    return change.whole_table.empty() && keys.contains(change.key) &&
           (change.before.empty() || change.before == "0");
  });
}

/// A match-up spells out the terms that it takes from the rules, and those would bury their cause.
void drop_echoes_of_rules(std::vector<Change>& changes) {
  const auto gist = [](const Change& change) {
    return std::array{change.key.substr(change.key.rfind('.') + 1), change.before, change.after};
  };
  std::set<std::array<std::string, 3>> of_rules;
  for (const Change& change : changes) {
    if (change.key.starts_with("rules.")) of_rules.insert(gist(change));
  }
  std::erase_if(changes, [&](const Change& change) {
    return change.key.starts_with("matchups.") && of_rules.contains(gist(change));
  });
}

}  // namespace

bool CheckResult::fails() const { return std::ranges::any_of(findings, &Finding::fails); }

CheckResult check_study(const Study& study, const std::optional<Baseline>& before,
                        const Machine& machine, const Effort& effort, CheckFor purpose) {
  CheckResult check{baseline_of(study), std::vector<Finding>(study.check.expectations.size())};
  check.now.idle = idle_traits_in(study);
  if (before) check.detectable_shift = study.check.tolerance;
  OddsFinder finder(machine, effort, Method::automatic);
  check.work = finder.work();
  const bool has_verdicts = !study.check.guard.empty() || !study.check.verdicts.empty();
  std::vector<Bout> moved;
  const double for_matchups = !has_verdicts ? 1 : bouts_of(study).empty() ? 0 : 0.5;
  if (for_matchups > 0) {
    const Stage stage(finder.progress(), for_matchups);
    moved = MatchupChecker(study, before, purpose, finder, check).run();
  }
  // A baseline must have the trials that the next check begins with.
  if (has_verdicts) {
    const Stage stage(finder.progress(), 1 - for_matchups);
    check_verdicts(study, purpose == CheckFor::a_verdict ? before : std::nullopt, {machine, effort},
                   check);
  }
  if (!before) return check;

  check.has_older_baseline = before->format < baseline_format;
  check.changed_inputs = changes_between(flatten(before->study), flatten(check.now.study));
  if (check.has_older_baseline) as_written_today(check.changed_inputs);
  drop_new_rules(check.changed_inputs);
  drop_prices_of_ready_traits(study.rules, check.changed_inputs);
  drop_echoes_of_rules(check.changed_inputs);
  const auto add = [&](std::vector<Finding> findings) {
    std::ranges::move(findings, std::back_inserter(check.findings));
  };
  add(compare(*before, check.now, study.check.tolerance));
  add(compare_verdicts(*before, check.now, study.check));
  add(unmeasured_changes(study, *before, check.now, check.changed_inputs, moved));
  return check;
}

}  // namespace sandtable::detail

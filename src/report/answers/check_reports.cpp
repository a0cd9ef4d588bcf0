#include "report/answers/check_reports.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

#include "base/contains.hpp"
#include "base/text.hpp"
#include "report/answers/small_print.hpp"
#include "report/model/wording.hpp"
#include "report/writers/markup.hpp"
#include "rules/systems.hpp"
#include "study/contenders.hpp"

namespace sandtable::detail {
namespace {

using Kind = Finding::Kind;

std::string_view word_for(Kind kind) {
  return words("expectation", "share", "matchup", "price", "stat", "worth", "option", "frontier",
               "fair_price", "unmeasured")[static_cast<std::size_t>(kind)];
}

std::string_view method_of(const Finding& finding) {
  return finding.is_exact ? "exact" : "sampled";
}

std::string place_of(const Finding& finding) {
  return fmt::format("{} {}", finding.system ? name_of(*finding.system) : "unit",
                     in_quotes(finding.subject));
}

/// "minotaur: fair -> strong (worth 1.05 -> 2.51)".
std::string verdict_wording_of(const Finding& finding) {
  const bool is_of_option = finding.kind == Kind::option;
  const std::string_view system = name_of(finding.system.value_or(System::d20));
  const std::string start =
      fmt::format("{}{}: ",
                  finding.system && (is_of_option || facts_of(*finding.system).uses_unit_strength)
                      ? fmt::format("{} ", system)
                      : "",
                  finding.subject);
  if (!finding.delta()) return start + finding.metric;
  if (finding.is.empty())
    return fmt::format("{}{} {} -> {}", start, finding.metric, *finding.before, *finding.now);
  const int decimals = is_of_option ? 3 : 2;
  return fmt::format(
      "{}{} ({} {} -> {})", start,
      finding.was == finding.is ? "still " + finding.is : finding.was + " -> " + finding.is,
      finding.metric, rounded(finding.before, decimals).text, rounded(finding.now, decimals).text);
}

std::string unmeasured_wording_of(const Finding& finding) {
  const auto or_none = [](const std::string& value) { return value.empty() ? "none" : value; };
  if (finding.metric == "added") return finding.subject + " added, and no match-up measures it";
  return fmt::format("{}{} {} -> {}, and no match-up measures that", finding.subject,
                     finding.system ? fmt::format(" in {}:", name_of(*finding.system)) : "",
                     or_none(finding.was), or_none(finding.is));
}

std::string wording_of(const Finding& finding) {
  if (finding.kind == Kind::unmeasured) return unmeasured_wording_of(finding);
  if (finding.kind == Kind::worth || finding.kind == Kind::option)
    return verdict_wording_of(finding);
  std::string start = place_of(finding) + ' ' + finding.metric;
  if (finding.kind == Kind::fair_price && !finding.system)
    return finding.subject + ": " + finding.metric;
  if (finding.kind == Kind::matchup || !finding.now) return start;
  if (finding.kind == Kind::fair_price) {
    const auto price = [](double gold, const std::string& verdict) {
      return gold > 0 ? with_commas(std::llround(gold)) + " gp" : verdict;
    };
    return fmt::format("{} fair price {} -> {}", place_of(finding),
                       price(finding.before.value_or(0), finding.was),
                       price(*finding.now, finding.is));
  }
  const double before = finding.before.value_or(0);
  const double now = finding.now.value_or(0);
  if (finding.kind == Kind::frontier) {
    return fmt::format("{} frontier at {}: {} ({}) -> {} ({})",
                       name_of(finding.system.value_or(System::d20)), finding.subject, finding.was,
                       percent(before), finding.is, percent(now));
  }
  if (!finding.is.empty()) {
    return fmt::format("{} is {}, but is expected to be {} ({} {:.3g})", place_of(finding),
                       finding.is, finding.was, finding.metric, now);
  }
  if (finding.kind == Kind::expectation) {
    if (finding.is_undecided)
      return fmt::format("{} is {:.6g}, and too near its bound of {} to tell", start, now, before);
    return fmt::format("{} is {:.6g}, but is expected to be at {} {} ({})", start, now,
                       now < before ? "least" : "most", before, method_of(finding));
  }
  if (finding.kind != Kind::share) {
    return fmt::format("{} {} -> {}", start, with_commas(std::llround(before)),
                       with_commas(std::llround(now)));
  }
  return fmt::format("{} {:.2f}% -> {:.2f}% ({:+.2f}; allowed {:.2f}; {})", start, 100 * before,
                     100 * now, 100 * (now - before), 100 * finding.allowed.value_or(0),
                     method_of(finding));
}

/// ": archers wins less often", for a share that is one side's.
std::string meaning_of(const Finding& finding, const Study& study) {
  const auto matchup = std::ranges::find(study.matchups, finding.subject, &Matchup::name);
  if (finding.kind != Kind::share || matchup == study.matchups.end()) return "";
  const char* const way = finding.now > finding.before ? "more" : "less";
  for (const Side side : every<Side>()) {
    const std::string name = side_name(study, *matchup, side);
    if (finding.metric == fmt::format("{}_win", name_of(side)))
      return fmt::format(": {} wins {} often", name, way);
    if (finding.metric == fmt::format("{}_lost_share", name_of(side)))
      return fmt::format(": {} loses {} of its strength", name, way);
  }
  return "";
}

/// Shifts that are equal but for rounding, as a_win's and b_win's often are, keep their order.
std::int64_t size_of_shift(const Finding& finding) {
  const bool is_measured = finding.kind == Kind::share || finding.kind == Kind::frontier ||
                           (finding.kind == Kind::worth && !finding.is.empty());
  return is_measured ? std::llround(std::abs(finding.delta().value_or(0)) * 1e7) : -1;
}

/// Verdicts come first, as they say the most.
std::vector<const Finding*> weightiest_first(const CheckResult& check) {
  std::vector<const Finding*> findings;
  for (const Finding& finding : check.findings) findings.push_back(&finding);
  std::ranges::stable_sort(findings, std::greater(), [](const Finding* f) {
    return std::tuple(f->kind == Kind::worth, f->kind == Kind::option, f->kind == Kind::frontier,
                      f->fails, size_of_shift(*f));
  });
  return findings;
}

Table findings_table(const std::vector<const Finding*>& findings) {
  Table table({"system", "matchup", "metric", "baseline", "current", "delta", "allowed", "status",
               "kind", "was", "is", "undecided"});
  for (const Finding* finding : findings) {
    table.add({finding->system ? Cell(name_of(*finding->system)) : Cell(), finding->subject,
               finding->metric, finding->before, finding->now, finding->delta(), finding->allowed,
               finding->fails ? "fail" : "pass", word_for(finding->kind), finding->was, finding->is,
               finding->is_undecided});
  }
  return table;
}

void add_failures(Summary& summary, const Study& study, const CheckResult& check) {
  constexpr std::int64_t most_of_a_kind = 10;
  constexpr std::int64_t most_of_the_frontier = 3;
  std::vector<const Finding*> failures = weightiest_first(check);
  std::erase_if(failures, [](const Finding* finding) { return !finding->fails; });

  std::map<Kind, std::int64_t> listed;
  std::int64_t unlisted = 0;
  for (const Finding* failure : failures) {
    if (++listed[failure->kind] <=
        (failure->kind == Kind::frontier ? most_of_the_frontier : most_of_a_kind)) {
      add_line(summary, Tone::warning, "FAIL {}{}", wording_of(*failure),
               meaning_of(*failure, study));
    } else {
      ++unlisted;
    }
  }
  if (unlisted > 0)
    add_line(summary, Tone::warning, "check.csv has {}.", count_of(unlisted, "more failure"));
}

void add_doubts(Summary& summary, const Study& study, const CheckResult& check) {
  constexpr std::size_t most_listed = 5;
  std::vector<const Finding*> doubts = weightiest_first(check);
  std::erase_if(doubts, [](const Finding* finding) { return !finding->is_undecided; });
  if (doubts.empty()) return;
  for (const Finding* doubt : std::span(doubts).first(std::min(most_listed, doubts.size())))
    add_line(summary, Tone::warning, "UNDECIDED {}", wording_of(*doubt));
  if (doubts.size() > most_listed)
    add_line(summary, Tone::warning, "check.csv has {} more undecided.",
             doubts.size() - most_listed);
  const Effort& effort = check.work.effort;
  add_line(summary, Tone::plain,
           "An undecided number passes, since it may be luck. More trials, in the baseline too, "
           "would tell: {}.",
           doubts.front()->metric == "price"
               ? "prices.battles is " + with_commas(study.prices.battles)
           : effort.trials || effort.precision
               ? "set no trials and no precision"
               : "check.max_trials is " + with_commas(study.check.max_trials));
}

/// How many are decided, and how many are not.
std::pair<std::int64_t, std::int64_t> count_passes(const CheckResult& check, bool of_expectations) {
  std::pair<std::int64_t, std::int64_t> sure_and_not;
  for (const Finding& finding : check.findings) {
    if (finding.kind != Kind::stat && (finding.kind == Kind::expectation) == of_expectations)
      ++(finding.is_undecided ? sure_and_not.second : sure_and_not.first);
  }
  return sure_and_not;
}

void add_passes(Summary& summary, const CheckResult& check, const BaselineUse& baseline) {
  const auto but = [](std::int64_t undecided) {
    return undecided > 0 ? fmt::format(", and {} undecided", undecided) : "";
  };
  if (!baseline.file.empty() && !baseline.is_updated) {
    const auto [sure, undecided] = count_passes(check, false);
    add_line(summary, Tone::plain, "PASS: {} within the tolerance of {}{}.",
             count_of(sure, "number"), baseline.file, but(undecided));
  }
  if (const auto [sure, undecided] = count_passes(check, true); sure + undecided > 0)
    add_line(summary, Tone::plain, "PASS: {} met{}.", count_of(sure, "expectation"),
             but(undecided));
}

void add_basis(Summary& summary, const Study& study, const CheckResult& check,
               const BaselineUse& baseline) {
  add_gap(summary);
  if (baseline.file.empty())
    add_line(summary, Tone::aside, "There is no baseline, so only expectations were checked.");
  if (check.has_older_baseline && !baseline.is_updated) {
    add_line(
        summary, Tone::aside,
        "This baseline is of an older format, and is checked for what it holds. An update would "
        "add each unit's traits that no match-up measures, and enough trials for the tolerance.");
  }
  if (contains(check.findings, Kind::worth, &Finding::kind) && !baseline.is_updated) {
    add_line(summary, Tone::aside,
             "A worth is the tier that an ancestry fights like. It may move by {} and its noise, "
             "unless its verdict surely changes.",
             study.check.worth_tolerance);
  }
  if (std::ranges::any_of(check.findings, [](const Finding& f) {
        return (f.fails || f.is_undecided) && f.metric == "regret";
      }))
    add_line(summary, Tone::aside,
             "A regret is how far an option's best build scores below the best that the same gold "
             "buys.");
  if (check.detectable_shift && !baseline.is_updated && !check.now.results.empty()) {
    add_line(summary, Tone::aside,
             "The smallest shift that this check can detect is {:.2f} percentage points.",
             100 * *check.detectable_shift);
  }
}

}  // namespace

Table check_table(const CheckResult& check) {
  std::vector<const Finding*> findings;
  for (const Finding& finding : check.findings) findings.push_back(&finding);
  return findings_table(findings);
}

Tables check_page_tables(const CheckResult& check) {
  Table counts({"failures", "findings"});
  counts.add({std::ranges::count(check.findings, true, &Finding::fails), check.findings.size()});
  return {{"check.csv", findings_table(weightiest_first(check))}, {"counts", counts}};
}

Summary check_summary(const Study& study, const CheckResult& check, const BaselineUse& baseline) {
  const bool is_updated = baseline.is_updated;
  const auto failures = std::ranges::count(check.findings, true, &Finding::fails);
  Summary summary;
  if (failures > 0)
    add_line(summary, Tone::heading, "The check fails on {}.", count_of(failures, "finding"));
  if (failures == 0 && !is_updated) add_line(summary, Tone::heading, "The check passes.");
  if (is_updated)
    add_line(summary, failures > 0 ? Tone::plain : Tone::heading, "Wrote the baseline {}.",
             baseline.file);
  add_failures(summary, study, check);
  if (!check.fails()) {
    add_passes(summary, check, baseline);
    add_doubts(summary, study, check);
  }
  if (!check.changed_inputs.empty())
    add_line(summary, Tone::plain, "Changed: {}", list_changes(check.changed_inputs, 12));
  if (contains(check.findings, Kind::unmeasured, &Finding::kind) && !is_updated) {
    add_line(summary, Tone::plain,
             "To have such a change weighed, give it a match-up in which it counts, or see "
             "check.guard.");
  }
  if (check.rough_matchups > 0) {
    add_line(summary, Tone::warning,
             "{} too few trials to be held to the tolerance, so a later check may be undecided.",
             count_of(check.rough_matchups, "match-up") +
                 (check.rough_matchups == 1 ? " has" : " have"));
  }
  if (!is_updated && std::ranges::any_of(check.findings, [](const Finding& f) {
        return f.fails && f.kind != Kind::expectation;
      })) {
    baseline.accept_command.empty()
        ? add_advice(summary, "To accept the change, give --update=.")
        : add_line(summary, Tone::plain, "Accept: {}", baseline.accept_command);
  }

  add_basis(summary, study, check, baseline);
  add_small_print(summary, study, check.work);
  return summary;
}

std::string check_junit(const CheckResult& check) {
  std::vector<TestCase> cases;
  int expectations = 0;
  for (const Finding& finding : check.findings) {
    const std::string group(finding.system ? name_of(*finding.system) : "units");
    const std::string name = finding.kind == Kind::expectation
                                 ? fmt::format("{}: expectation {} on {}", finding.subject,
                                               ++expectations, finding.metric)
                                 : finding.subject;
    if (cases.empty() || cases.back().group != group || cases.back().name != name)
      cases.push_back({group, name});
    if (finding.fails) cases.back().failures.push_back(wording_of(finding));
  }
  return to_junit("sandtable check", cases);
}

}  // namespace sandtable::detail

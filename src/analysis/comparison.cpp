#include "analysis/comparison.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <set>
#include <tuple>

#include "analysis/logistic.hpp"
#include "analysis/losses.hpp"
#include "base/contains.hpp"
#include "base/text.hpp"

namespace sandtable::detail {
namespace {

/// How far a share's interval reaches, up or down. A mean share lost varies no more than a chance
/// of the same size, so a chance's interval is on the safe side for it too.
double reach(double share, std::int64_t trials, bool upward) {
  const Interval interval = plausible_share(share, trials);
  return upward ? interval.high - share : share - interval.low;
}

/// Judges a number that is `overstep` past what is wanted, with `noise` at `z_alarm`. It takes less
/// proof to pass than to fail: among hundreds of sound numbers one will be far off by luck, but a
/// number that has really moved has only its own luck to hide behind.
void decide(Finding& finding, double overstep, double noise) {
  finding.fails = overstep > noise + score_rounding;
  finding.is_undecided = !finding.fails && noise > 0 && overstep + noise * z_95 / z_alarm > 0;
}

/// The same for a number against its baseline. One that is the same to the last digit has had the
/// same dice and the same fights.
void decide_shift(Finding& finding, double tolerance, double noise) {
  const double shift = std::abs(finding.delta().value());
  finding.allowed = tolerance + noise;
  decide(finding, shift - tolerance, noise);
  finding.is_undecided = finding.is_undecided && shift > score_rounding;
}

void compare_results(const Baseline& before, const Baseline& now, double tolerance,
                     std::vector<Finding>& findings) {
  for (const auto& [key, result] : now.results) {
    const auto known = before.results.find(key);
    if (known == before.results.end()) {
      findings.push_back(
          {Finding::Kind::matchup, key.first, key.second, "added", {}, {}, {}, true});
      continue;
    }
    for (Finding& finding : compare(known->second, result, tolerance)) {
      std::tie(finding.system, finding.subject) = key;
      findings.push_back(std::move(finding));
    }
  }
  for (const auto& [key, result] : before.results) {
    if (now.results.contains(key)) continue;
    findings.push_back(
        {Finding::Kind::matchup, key.first, key.second, "removed", {}, {}, {}, true});
  }
}

void compare_unit(const std::string& unit, const Baseline::UnitNumbers& before,
                  const Baseline::UnitNumbers& now, std::vector<Finding>& findings) {
  for (const auto& [name, value] : now) {
    const auto old = before.find(name);
    const bool is_price = name == "cost" || name == "upkeep";
    if (old == before.end() || (!is_price && old->second == value)) continue;
    findings.push_back({is_price ? Finding::Kind::price : Finding::Kind::stat,
                        {},
                        unit,
                        name,
                        static_cast<double>(old->second),
                        static_cast<double>(value),
                        is_price ? std::optional(0.0) : std::nullopt,
                        is_price && old->second != value});
  }
}

/// An expectation's finding, but for what it is about.
Finding held_to(std::optional<double> min, std::optional<double> max, double value,
                Interval plausible) {
  const bool min_is_nearer = !max || (min && value - *min < *max - value);
  const double bound = min_is_nearer ? min.value_or(value) : *max;
  const double allowed = min_is_nearer ? plausible.high - value : value - plausible.low;
  const double overstep = min_is_nearer ? bound - value : value - bound;
  Finding finding{.kind = Finding::Kind::expectation,
                  .before = bound,
                  .now = value,
                  .allowed = allowed,
                  .is_exact = plausible.low == plausible.high};
  decide(finding, overstep, allowed);
  return finding;
}

using JudgedRows = Baseline::BySystemAndName<Baseline::Judged>;

/// `tolerance_at` gives how far a value may move. If it is empty, only the verdict counts.
void compare_judged(Finding::Kind kind, Guard guard, const char* metric, const JudgedRows& before,
                    const JudgedRows& now, const std::function<double(double)>& tolerance_at,
                    std::vector<Finding>& findings) {
  const auto note_absence = [&](const auto& key, const char* how) {
    findings.push_back(
        {.kind = kind, .system = key.first, .subject = key.second, .metric = how, .fails = true});
  };
  if (before.empty() != now.empty()) {
    findings.push_back({.kind = kind,
                        .subject = std::string(name_of(guard)),
                        .metric = before.empty() ? "newly guarded" : "no longer guarded",
                        .fails = true});
    return;
  }
  for (const auto& [key, is] : now) {
    if (!before.contains(key)) {
      note_absence(key, "added");
      continue;
    }
    const Baseline::Judged& was = before.at(key);
    Finding finding{kind, key.first, key.second, metric, was.value, is.value};
    if (tolerance_at) {
      decide_shift(finding, tolerance_at(was.value),
                   is.value > was.value
                       ? was.plausible.high - was.value + is.value - is.plausible.low
                       : was.value - was.plausible.low + is.plausible.high - is.value);
    }
    finding.fails = finding.fails ||
                    std::ranges::find_first_of(was.verdicts, is.verdicts) == was.verdicts.end();
    finding.is_undecided =
        !finding.fails && (finding.is_undecided || was.verdicts.front() != is.verdicts.front());
    finding.was = was.verdicts.front();
    finding.is = is.verdicts.front();
    findings.push_back(std::move(finding));
    if (was.tier != is.tier)
      findings.push_back({kind, key.first, key.second, "tier", was.tier, is.tier, 0, true});
  }
  for (const auto& [key, was] : before) {
    if (!now.contains(key)) note_absence(key, "removed");
  }
}

/// The dearest build of the frontier that `price` buys, which is the best. Null if there is none.
const auto* best_within(Gold price, System system, const Baseline& baseline) {
  const decltype(baseline.frontier)::value_type* best = nullptr;
  for (const auto& row : baseline.frontier) {
    if (row.first.first == system && row.second.cost <= price &&
        (best == nullptr || row.second.cost > best->second.cost))
      best = &row;
  }
  return best;
}

// Which of two near equals is on the frontier is luck. So what counts is the score that a price
// buys.
void compare_frontiers(const Baseline& before, const Baseline& now, double tolerance,
                       std::vector<Finding>& findings) {
  if (before.frontier.empty() || now.frontier.empty()) return;
  std::set<std::pair<System, Gold>> prices;
  for (const Baseline* baseline : {&before, &now}) {
    for (const auto& [key, step] : baseline->frontier) prices.emplace(key.first, step.cost);
  }
  for (const auto& [system, price] : prices) {
    const auto* const was = best_within(price, system, before);
    const auto* const is = best_within(price, system, now);
    const Estimate from = was != nullptr ? was->second.score : Estimate{};
    const Estimate to = is != nullptr ? is->second.score : Estimate{};
    Finding finding{
        Finding::Kind::frontier, system, with_commas(price) + " gp", "score", from.value, to.value};
    decide_shift(finding, tolerance, z_alarm * (from.error + to.error));
    finding.is_exact = from.error + to.error == 0;
    finding.was = was != nullptr ? was->first.second : "nothing";
    finding.is = is != nullptr ? is->first.second : "nothing";
    findings.push_back(std::move(finding));
  }
}

}  // namespace

Baseline::Result result_to_keep(const Distribution& result) {
  const auto share_lost = [&](Side side) { return std::min(1.0, mean_share_lost(result, side)); };
  return {
      result.trials,
      {result.chance(Outcome::a_win), result.chance(Outcome::b_win), result.chance(Outcome::mutual),
       result.chance(Outcome::stalemate), share_lost(Side::a), share_lost(Side::b)}};
}

std::vector<Finding> compare(const Baseline& before, const Baseline& now, double tolerance) {
  std::vector<Finding> findings;
  compare_results(before, now, tolerance, findings);
  for (const auto& [unit, numbers] : now.units) {
    if (before.units.contains(unit)) compare_unit(unit, before.units.at(unit), numbers, findings);
  }
  return findings;
}

std::vector<Finding> compare(const Baseline::Result& before, const Baseline::Result& now,
                             double tolerance) {
  std::vector<Finding> findings;
  for (std::size_t i = 0; i < baseline_metrics.size(); ++i) {
    const double was = before.shares[i];
    const double is = now.shares[i];
    Finding& finding = findings.emplace_back(Finding{.metric = std::string(baseline_metrics[i]),
                                                     .before = was,
                                                     .now = is,
                                                     .is_exact = before.trials + now.trials == 0});
    decide_shift(
        finding, tolerance,
        noise_of_difference(reach(was, before.trials, is > was), reach(is, now.trials, is <= was)));
  }
  return findings;
}

bool differ(const Baseline::Result& one, const Baseline::Result& other) {
  if (one.signature && other.signature) return one.signature != other.signature;
  return !std::ranges::equal(one.shares, other.shares,
                             [](double x, double y) { return std::abs(x - y) <= score_rounding; });
}

// Not std::hypot, whose last digit differs between C libraries.
double noise_of_difference(double one, double other) {
  return std::sqrt(one * one + other * other);
}

double noise_in(const Baseline::Result& result, std::int64_t trials) {
  double noise = 0;
  for (const double share : result.shares)
    noise = std::max({noise, reach(share, trials, true), reach(share, trials, false)});
  return noise;
}

std::vector<Finding> compare_verdicts(const Baseline& before, const Baseline& now,
                                      const CheckSettings& settings) {
  std::vector<Finding> findings;
  compare_judged(
      Finding::Kind::worth, Guard::balance, "worth", before.worths, now.worths,
      [&](double) { return settings.worth_tolerance; }, findings);
  compare_judged(Finding::Kind::option, Guard::loadouts, "regret", before.options, now.options, {},
                 findings);
  compare_judged(
      Finding::Kind::fair_price, Guard::prices, "price", before.prices, now.prices,
      [&](double price) { return price * settings.price_tolerance; }, findings);
  compare_frontiers(before, now, settings.tolerance, findings);
  return findings;
}

std::vector<Finding> judge(const VerdictExpectation& expected, const Baseline::Judged& found) {
  std::vector<Finding> findings;
  if (expected.verdict) {
    findings.push_back({.kind = Finding::Kind::expectation,
                        .now = found.value,
                        .fails = !contains(found.verdicts, *expected.verdict),
                        .was = *expected.verdict,
                        .is = found.verdicts.front()});
    findings.back().is_undecided =
        !findings.back().fails && *expected.verdict != found.verdicts.front();
  }
  if (expected.min || expected.max)
    findings.push_back(held_to(expected.min, expected.max, found.value, found.plausible));
  for (Finding& finding : findings) {
    finding.system = expected.system;
    finding.subject = expected.name;
    finding.metric = metric_of(expected.about);
    if (expected.scenario) finding.metric += " in " + *expected.scenario;
  }
  return findings;
}

Finding judge(const Expectation& expected, const Study& study, const Distribution& result) {
  const Matchup& matchup = study.matchups[expected.matchup];
  const Measurement measurement(study, matchup, result);
  const Metric& metric = metrics().at(expected.metric);
  Finding finding =
      held_to(expected.min, expected.max, measurement.value(metric), measurement.plausible(metric));
  finding.system = expected.system;
  finding.subject = matchup.name;
  finding.metric = expected.metric;
  finding.is_exact = result.is_exact();
  return finding;
}

}  // namespace sandtable::detail

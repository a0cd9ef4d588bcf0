#include "report/answers/balance_reports.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "report/answers/small_print.hpp"
#include "report/model/wording.hpp"
#include "sandtable/study/load.hpp"

namespace sandtable::detail {
namespace {

std::optional<double> score_at(const std::map<int, Estimate>& scores, int points) {
  return scores.contains(points) ? std::optional(scores.at(points).value) : std::nullopt;
}

Figure percent_at(const std::map<int, Estimate>& scores, int points) {
  return scores.contains(points) ? percent_figure(scores.at(points).value) : Figure{};
}

std::optional<Gold> suggested_upkeep(const Worth& worth) {
  const std::optional<int> tier = suggested_tier(worth);
  return tier ? std::optional(usual_upkeep(builtin_rules(), *tier)) : std::nullopt;
}

std::string worth_text(const Worth& worth) {
  if (worth.value) return rounded(worth.value, 2).text;
  return worth.low ? fmt::format("over {}", *worth.low)
                   : fmt::format("under {}", worth.high.value_or(0));
}

std::string changes_text(const Stats& changes) {
  std::vector<std::string> parts;
  for (const Stat stat : every<Stat>()) {
    if (const int change = changes.*member_for(stat))
      parts.push_back(fmt::format("{} {:+}", name_of(stat), change));
  }
  return join(parts, "; ");
}

Tables tables_of(const Study& study, const BalanceResult& result) {
  Table verdicts({"ancestry", "scenario", "tier", "score", "worth", "worth_low", "worth_high",
                  "suggested_tier", "suggested_upkeep", "verdict", "score_at_tier",
                  "unit_strength"});
  Table ladder({"ancestry", "scenario", "points", "score", "score_low", "score_high"});
  Table kits({"ancestry", "scenario", "kit", "score_at_tier"});
  for (const AncestryBalance& of : result.ancestries) {
    for (const auto& [scenario, worth, verdict, scores, kit_scores] : of.scenarios) {
      verdicts.add({of.ancestry, scenario, of.tier, score_at(scores, 0), worth.value, worth.low,
                    worth.high, suggested_tier(worth), suggested_upkeep(worth), name_of(verdict),
                    score_at(scores, of.tier), of.unit_strength});
      for (const auto& [points, score] : scores) {
        ladder.add({of.ancestry, scenario, points, score.value, score_interval(score).low,
                    score_interval(score).high});
      }
      for (std::size_t kit = 0; kit < kit_scores.size(); ++kit)
        kits.add({of.ancestry, scenario, study.balance.kits[kit], kit_scores[kit]});
    }
  }
  Table fixes({"target_tier", "changes", "points", "score", "worth", "score_at_tier", "ancestry"});
  for (const Fix& fix : result.fixes) {
    fixes.add({result.target_tier, changes_text(fix.changes), fix.points, score_at(fix.scores, 0),
               fix.worth.value, score_at(fix.scores, result.target_tier.value_or(0)),
               result.ancestries.front().ancestry});
  }
  return {{"balance", verdicts},
          {"balance_fixes", fixes},
          {"balance_ladder", ladder},
          {"balance_kits", kits}};
}

void add_verdict(Summary& summary, const Study& study, const AncestryBalance& of) {
  const ScenarioResult& standard = of.scenarios.front();
  const std::string_view verdict =
      standard.verdict == Verdict::unknown ? "off the scale" : name_of(standard.verdict);
  add_line(summary, Tone::heading, "{} is {} for tier {}: it is worth {} tiers.", of.ancestry,
           verdict, of.tier, worth_text(standard.worth));
  if (const auto tier = suggested_tier(standard.worth)) {
    add_line(summary, Tone::plain,
             "As it stands, it fits tier {} best, with an upkeep of {} gp (it has {}).", *tier,
             with_commas(suggested_upkeep(standard.worth).value_or(0)),
             with_commas(study.rules.ancestries.at(of.ancestry).upkeep));
  } else {
    add_line(summary, Tone::plain,
             "No legal build has more points to give, so that is only a bound.");
  }
  if (standard.kit_scores.size() > 1) {
    const auto [worst, best] = std::ranges::minmax_element(standard.kit_scores);
    const auto kit = [&](auto score) {
      return study.balance.kits[static_cast<std::size_t>(score - standard.kit_scores.begin())];
    };
    add_line(summary, Tone::plain, "At its tier it does best as {} ({}), and worst as {} ({}).",
             kit(best), percent(*best, 0), kit(worst), percent(*worst, 0));
  }
}

void add_fixes(Summary& summary, const Study& study, const BalanceResult& result, int tier) {
  constexpr std::size_t most_shown = 6;
  if (result.fixes.empty()) {
    return add_line(summary, Tone::warning,
                    "No change within max_changes = {} stat points makes it fair at tier {}{}.",
                    study.balance.max_changes, tier,
                    study.balance.lock.empty() ? "" : ", with the locked stats left alone");
  }
  add_line(summary, Tone::plain, "The smallest change that makes it fair at tier {} is {}.", tier,
           changes_text(result.fixes.front().changes));
  Table table({"fix", "points", "worth"});
  for (const Fix& fix : std::span(result.fixes).first(std::min(most_shown, result.fixes.size()))) {
    table.add({changes_text(fix.changes), fix.points, rounded(fix.worth.value, 2)});
  }
  summary.blocks.emplace_back(std::move(table));
}

void add_one(Summary& summary, const Study& study, const BalanceResult& result) {
  const AncestryBalance& of = result.ancestries.front();
  add_verdict(summary, study, of);
  if (result.target_tier) {
    add_fixes(summary, study, result, *result.target_tier);
  } else if (of.scenarios.front().verdict != Verdict::fair) {
    add_line(summary, Tone::plain, "It is fair as it stands at the tier that you asked for.");
  }
  Table table({"scenario", "score, no points given", "score at its tier", "worth", "verdict"});
  for (const ScenarioResult& row : of.scenarios) {
    table.add({row.scenario, percent_at(row.scores, 0), percent_at(row.scores, of.tier),
               Figure{worth_text(row.worth)}, name_of(row.verdict)});
  }
  summary.blocks.emplace_back(std::move(table));
  add_line(summary, Tone::aside,
           "3d6 sees only troops and tier, so it has no verdict: a recruit's Unit Strength is {}.",
           of.unit_strength);
}

void add_all(Summary& summary, const BalanceResult& result) {
  ByEnum<Verdict, std::vector<std::string>> names;
  std::vector<std::string> columns{"ancestry", "tier", "verdict"};
  for (const ScenarioResult& scenario : result.ancestries.front().scenarios)
    columns.push_back(scenario.scenario);
  columns[3] = "worth";
  columns.emplace_back("3d6 US");
  Table table(std::move(columns));
  for (const AncestryBalance& of : result.ancestries) {
    names[of.scenarios.front().verdict].push_back(of.ancestry);
    table.add({of.ancestry, of.tier, name_of(of.scenarios.front().verdict)});
    for (const ScenarioResult& scenario : of.scenarios)
      table.add({Figure{worth_text(scenario.worth)}});
    table.add({of.unit_strength});
  }
  add_line(summary, Tone::heading, "{} of {} ancestries are fair for their tier.",
           names[Verdict::fair].size(), result.ancestries.size());
  for (const Verdict verdict : {Verdict::strong, Verdict::weak}) {
    if (!names[verdict].empty())
      add_line(summary, Tone::plain, "Too {}: {}.", name_of(verdict), in_words(names[verdict]));
  }
  summary.blocks.emplace_back(std::move(table));
  add_line(summary, Tone::aside, "--ancestry NAME finds the smallest changes that make one fair.");
}

}  // namespace

Answer balance_answer(const Study& study, const BalanceResult& result) {
  const BalanceSettings& settings = study.balance;
  Summary summary;
  if (result.ancestries.size() == 1) {
    add_one(summary, study, result);
  } else {
    add_all(summary, result);
  }
  add_line(
      summary, Tone::aside,
      "Panel: d20 duels from distance {} against {} in {}, as {}. Fair is within {} of the tier.",
      settings.distance.value_or(study.rules.d20.distance), in_words(settings.peers),
      count_of(std::ssize(settings.kits), "kit"), in_words(settings.veterancies),
      settings.tolerance);
  const auto has_a_tier = [&](const std::string& peer) {
    return study.rules.ancestries.at(peer).tier != 0;
  };
  if (std::ranges::any_of(settings.peers, has_a_tier)) {
    add_line(summary, Tone::warning,
             "Worth is counted from the peers, and not all of them are tier 0, so the verdict "
             "is off by as much.");
  }
  add_small_print(summary, study, result.work);
  return {std::move(summary), tables_of(study, result), {}, result.work};
}

}  // namespace sandtable::detail

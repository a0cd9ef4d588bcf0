#include "report/answers/balance/balance_tables.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "base/text.hpp"
#include "report/model/wording.hpp"
#include "report/writers/authorship.hpp"
#include "sandtable/study/load.hpp"
#include "study/contenders.hpp"
#include "study/fixes.hpp"

namespace sandtable::detail {
namespace {

std::optional<double> score_at(const std::map<int, Estimate>& scores, int points) {
  return scores.contains(points) ? std::optional(scores.at(points).value) : std::nullopt;
}

std::optional<double> as_number(const std::optional<Decimal>& level) {
  return level ? std::optional(level->to_double()) : std::nullopt;
}

std::optional<double> multiple_in(const std::optional<FairPrice>& price) {
  return price ? as_number(price->cost_multiple) : std::nullopt;
}

std::int64_t troops_in(const Worth& troops) {
  return std::max<std::int64_t>(1, std::llround(value_or_bound(troops)));
}

void add_worth(Table& table, const Worth& worth) {
  table.add({worth.value, worth.low, worth.high});
}

Tables scenario_tables(const Study& study, const BalanceResult& result) {
  Table verdicts({"ancestry", "scenario", "tier", "score", "worth", "worth_low", "worth_high",
                  "suggested_tier", "suggested_upkeep", "verdict", "score_at_tier", "unit_strength",
                  "decides", "suggested_cost_multiple"});
  Table ladder({"ancestry", "scenario", "points", "score", "score_low", "score_high"});
  Table kits({"ancestry", "scenario", "kit", "score_at_tier"});
  for (const AncestryBalance& of : result.ancestries) {
    for (const auto& [scenario, worth, verdict, scores, kit_scores] : of.scenarios) {
      verdicts.add({of.ancestry, scenario, of.tier, score_at(scores, 0)});
      add_worth(verdicts, worth);
      verdicts.add({suggested_tier(worth), suggested_upkeep(worth), name_of(verdict),
                    score_at(scores, of.tier), of.unit_strength, scenario == of.deciding().scenario,
                    multiple_in(of.price)});
      for (const auto& [points, score] : scores) {
        ladder.add({of.ancestry, scenario, points});
        add_score(ladder, score);
      }
      for (std::size_t kit = 0; kit < kit_scores.size(); ++kit)
        kits.add({of.ancestry, scenario, study.balance.kits[kit], kit_scores[kit]});
    }
  }
  return {{"balance", verdicts}, {"balance_ladder", ladder}, {"balance_kits", kits}};
}

Tables breakdown_tables(const BalanceResult& result) {
  Table yardsticks({"ancestry", "scenario", "yardstick", "worth", "worth_low", "worth_high"});
  Table matchups(
      {"ancestry", "scenario", "as", "peers_as", "score", "score_low", "score_high", "lopsided"});
  for (const AncestryBalance& of : result.ancestries) {
    const std::string& scenario = of.deciding().scenario;
    for (const auto& [name, worth] : {std::pair("either", of.deciding().worth),
                                      {"veterancy", of.in_veterancy},
                                      {"gear", of.in_gear}}) {
      yardsticks.add({of.ancestry, scenario, name});
      add_worth(yardsticks, worth);
    }
    for (const auto& [own, peers, score] : of.equal_ratings) {
      matchups.add({of.ancestry, scenario, footing_text(own), footing_text(peers)});
      add_score(matchups, score);
      matchups.add({is_lopsided(score)});
    }
  }
  return {{"balance_yardsticks", yardsticks}, {"balance_matchups", matchups}};
}

Tables remedy_tables(const BalanceResult& result) {
  Table fixes({"target_tier", "changes", "points", "score", "worth", "score_at_tier", "ancestry"});
  Table remedies({"ancestry", "tier", "changes", "level", "worth", "worth_low", "worth_high",
                  "verdict", "cost_multiple"});
  for (const Remedy& remedy : result.remedies) {
    for (const Fix& fix : remedy.fixes) {
      fixes.add({remedy.target_tier, changes_text(fix), fix.points, score_at(fix.scores, 0),
                 fix.worth.value, score_at(fix.scores, remedy.target_tier), remedy.ancestry});
    }
    remedies.add(
        {remedy.ancestry, remedy.tier, changes_text(remedy.chosen), as_number(remedy.level)});
    add_worth(remedies, remedy.worth);
    remedies.add({name_of(remedy.verdict), multiple_in(remedy.price)});
  }
  Table rivals({"a", "b", "score", "score_low", "score_high", "fixed_score", "fixed_score_low",
                "fixed_score_high"});
  for (const auto& [a, b, score, fixed] : result.rivalries) {
    rivals.add({a, b});
    add_score(rivals, score);
    add_score(rivals, fixed);
  }
  return {{"balance_fixes", fixes}, {"balance_remedies", remedies}, {"balance_rivals", rivals}};
}

Table us3d6_table(const BalanceResult& result) {
  Table table({"ancestry", "tier", "unit_strength", "worth", "worth_low", "worth_high", "verdict",
               "even_troops", "humans_matched", "effects_worth", "suggested_level"});
  for (const AncestryBalance& of : result.ancestries) {
    if (!of.in_3d6) continue;
    table.add({of.ancestry, of.tier, of.unit_strength});
    add_worth(table, of.in_3d6->worth);
    table.add({name_of(of.in_3d6->verdict), troops_in(of.in_3d6->even_troops),
               troops_in(of.in_3d6->humans_matched), of.in_3d6->effects.value,
               as_number(of.in_3d6->suggested_level)});
  }
  return table;
}

Table qualities_table(const BalanceResult& result) {
  Table table({"quality", "scenario", "worth", "worth_low", "worth_high", "suggested_tier",
               "suggested_cost", "suggested_cost_multiple"});
  for (const QualityBalance& of : result.qualities) {
    for (const auto& [scenario, worth, tier, cost] : of.scenarios) {
      table.add({of.quality, scenario});
      add_worth(table, worth);
      table.add({tier, cost, multiple_in(of.price)});
    }
  }
  return table;
}

}  // namespace

Tables balance_tables(const Study& study, const BalanceResult& result) {
  Tables tables{{"balance_3d6", us3d6_table(result)},
                {"balance_qualities", qualities_table(result)}};
  tables.merge(scenario_tables(study, result));
  tables.merge(breakdown_tables(result));
  tables.merge(remedy_tables(result));
  return tables;
}

void set_as_judged(const QualityBalance& of, Rules& rules) {
  Quality& quality = rules.qualities[of.quality];
  if (const std::optional<double> tier = of.deciding().suggested_tier)
    quality.tier = Decimal(std::llround(2 * *tier)) / 2;
  if (of.price) of.price->set_in(quality);
}

bool is_misjudged(const Rules& rules, const QualityBalance& of) {
  Rules judged = rules;
  set_as_judged(of, judged);
  return !changes_tree(rules, judged).children.empty();
}

std::string fixes_study(const Rules& own, const Study& study, const BalanceResult& result) {
  Rules fixed = with_remedies(study.rules, result.remedies);
  for (const QualityBalance& of : result.qualities) {
    if (facts_of(study).has_tiles) set_as_judged(of, fixed);
  }
  return sealed(Output::fixes,
                "Each number replaces the study's own, while that is what it was.\n" +
                    fixes_toml(own, study.rules, fixed));
}

std::string footing_text(const EqualRating::Footing& footing) {
  return footing.veterancy + (footing.gear > 0 ? fmt::format(" with gear +{}", footing.gear) : "");
}

std::optional<Gold> suggested_upkeep(const Worth& worth) {
  const std::optional<int> tier = suggested_tier(worth);
  return tier ? std::optional(usual_upkeep(builtin_rules(), *tier)) : std::nullopt;
}

}  // namespace sandtable::detail

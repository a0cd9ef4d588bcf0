#include "report/answers/balance/balance_summary.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "experiments/balance/ladder.hpp"
#include "report/answers/balance/balance_tables.hpp"
#include "report/answers/balance/us3d6_summary.hpp"
#include "report/answers/small_print.hpp"
#include "report/model/wording.hpp"
#include "study/contenders.hpp"

namespace sandtable::detail {
namespace {

Figure percent_at(const std::map<int, Estimate>& scores, int points) {
  return scores.contains(points) ? percent_figure(scores.at(points).value) : Figure{};
}

void add_verdict(Summary& summary, const AncestryBalance& of) {
  const ScenarioResult& deciding = of.deciding();
  const std::string_view verdict =
      deciding.verdict == Verdict::unknown ? "off the scale" : name_of(deciding.verdict);
  add_line(summary, Tone::heading, "{} is {} for tier {}: it fights like {}.", of.ancestry, verdict,
           of.tier, as_tier(deciding.worth));
  if (!of.battle_traits.empty()) {
    add_line(summary, Tone::plain,
             "That is in a crowd, since no duel shows all of {}. In duels it fights like {}.",
             in_words(of.battle_traits), as_tier(of.scenarios.front().worth));
  }
}

std::string example_text(const FairPrice& price) {
  return fmt::format("{} would then cost {} gp, and today costs {}", price.example,
                     with_commas(price.fair_cost), with_commas(price.cost_today));
}

void add_spread_of_price(Summary& summary, const FairPrice& price) {
  constexpr double wide = 1.3;
  if (price.by_owner.high > wide * price.by_owner.low)
    add_line(summary, Tone::plain,
             "That is a mean: by their gear, its units are even at anything from {:.1f} to {:.1f}. "
             "The command prices gives each its own.",
             price.by_owner.low, price.by_owner.high);
}

void add_price(Summary& summary, const AncestryBalance& of, const Remedy& remedy) {
  if (!remedy.price) return;
  const char* const state = remedy.chosen.points > 0 ? "With that change" : "As it stands";
  if (!remedy.price->is_needed)
    return add_line(summary, Tone::plain,
                    "{}, its price is right: it is even with humans at equal gold.", state);
  add_line(summary, Tone::plain,
           "{}, {} is even with humans at equal gold with cost_multiple = {}: {}.", state,
           of.ancestry, remedy.price->cost_multiple.to_string(), example_text(*remedy.price));
  add_spread_of_price(summary, *remedy.price);
}

Figure multiple_figure(const std::optional<FairPrice>& price) {
  return {price ? price->cost_multiple.to_string() : ""};
}

/// Of a pair that is lopsided with the fixes.
std::string pair_text(const Rivalry& pair) {
  const bool is_a_ahead = pair.with_remedies.value().value > 0.5;
  const auto share = [&](Estimate score) {
    return percent(is_a_ahead ? score.value : 1 - score.value, 0);
  };
  return fmt::format(
      "{} scores {} against {} at equal rating{}", is_a_ahead ? pair.a : pair.b,
      share(*pair.with_remedies), is_a_ahead ? pair.b : pair.a,
      pair.is_opened() && pair.score ? ", where it scored " + share(*pair.score) : "");
}

/// Those that are lopsided with the fixes, and the worst first.
std::vector<Rivalry> lopsided_pairs(const BalanceResult& result) {
  std::vector<Rivalry> pairs = result.rivalries;
  std::erase_if(pairs, [](const Rivalry& pair) {
    return !pair.with_remedies || !is_lopsided(*pair.with_remedies);
  });
  std::ranges::stable_sort(pairs, std::greater(), [](const Rivalry& pair) {
    return std::abs(pair.with_remedies.value().value - 0.5);
  });
  return pairs;
}

void add_opened_pairs(Summary& summary, std::span<const Rivalry> pairs) {
  std::vector<std::string> texts;
  for (const Rivalry& pair : pairs) {
    if (pair.is_opened()) texts.push_back(pair_text(pair));
  }
  constexpr std::size_t most_listed = 4;
  for (std::size_t i = 0; i < std::min(texts.size(), most_listed); ++i)
    add_line(summary, Tone::warning,
             "The fixing opens a lopsided pair, which no fix found avoids: {}.", texts[i]);
  if (texts.size() > most_listed)
    add_line(summary, Tone::warning, "balance_rivals.csv has {} more such pairs.",
             texts.size() - most_listed);
}

void add_best_tier(Summary& summary, const Study& study, const AncestryBalance& of) {
  const ScenarioResult& deciding = of.deciding();
  if (const auto tier = suggested_tier(deciding.worth)) {
    add_line(summary, Tone::plain,
             "As it stands, it fits tier {} best. Such an ancestry adds {} gp of upkeep, and this "
             "one adds {}.",
             *tier, with_commas(suggested_upkeep(deciding.worth).value_or(0)),
             with_commas(study.rules.ancestries.at(of.ancestry).upkeep));
  } else {
    add_line(summary, Tone::plain,
             "No legal veterancy or gear makes up for more, so that is only a bound.");
  }
}

void add_breakdown(Summary& summary, const Study& study, const AncestryBalance& of) {
  if ((of.in_veterancy.low || of.in_veterancy.high) && (of.in_gear.low || of.in_gear.high))
    add_line(summary, Tone::plain,
             "It fights like {} against peers with more veterancy, and like {} against peers with "
             "better gear.",
             as_tier(of.in_veterancy), as_tier(of.in_gear));
  const auto lopsided = std::ranges::count_if(of.equal_ratings, is_lopsided, &EqualRating::score);
  if (lopsided > 0) {
    const auto [worst, best] = std::ranges::minmax(
        of.equal_ratings, {}, [](const EqualRating& split) { return split.score.value; });
    std::vector<std::string> ends;
    for (const EqualRating& end : {worst, best}) {
      if (!is_lopsided(end.score) || (!ends.empty() && lopsided == 1)) continue;
      ends.push_back(fmt::format("{} as {} against {}", percent(end.score.value, 0),
                                 footing_text(end.own), footing_text(end.peers)));
    }
    add_line(summary, Tone::plain,
             "The verdict is an average: {} of its {} match-ups at equal rating {} lopsided. It "
             "scores {}.",
             lopsided, of.equal_ratings.size(), lopsided == 1 ? "is" : "are", join(ends, ", and "));
  }
  const std::vector<double>& kit_scores = of.deciding().kit_scores;
  if (kit_scores.size() < 2) return;
  const auto [worst, best] = std::ranges::minmax_element(kit_scores);
  const auto kit = [&](auto score) {
    return study.balance.kits[static_cast<std::size_t>(score - kit_scores.begin())];
  };
  add_line(summary, Tone::plain, "At its tier it does best as {} ({}), and worst as {} ({}).",
           kit(best), percent(*best, 0), kit(worst), percent(*worst, 0));
}

void add_early_stop(Summary& summary, const Study& study, const Remedy& remedy) {
  if (!remedy.stopped_at) return;
  add_line(
      summary, Tone::warning,
      "The search for {} stopped after {}, among those of {}. Raise search.fixes to try the rest.",
      remedy.ancestry, count_of(study.search.fixes, "change"),
      count_of(*remedy.stopped_at, "step"));
}

void add_lack_of_fix(Summary& summary, const Study& study, const Remedy& remedy,
                     const std::string& subject) {
  add_line(
      summary, Tone::warning, "No change {} makes {} fair at tier {}{}.{}",
      remedy.stopped_at ? "that was tried"
                        : "within max_changes = " + count_of(study.balance.max_changes, "step"),
      subject, remedy.target_tier,
      study.balance.lock.empty() ? "" : ", with the locked stats left alone",
      remedy.tier == remedy.target_tier
          ? ""
          : fmt::format(" It is fair at tier {}{}.", remedy.tier,
                        remedy.chosen.points > 0 ? " with " + changes_text(remedy.chosen) : ""));
}

void add_fixes(Summary& summary, const Study& study, const Remedy& remedy) {
  const std::vector<Fix>& fixes = remedy.fixes;

  if (fixes.empty()) return add_lack_of_fix(summary, study, remedy, "it");
  const Fix& chosen = remedy.chosen;
  add_line(summary, Tone::plain, "The smallest change{} that makes it fair at tier {}{} is {}.",
           chosen.points > study.balance.max_changes ? " found" : "", remedy.target_tier,
           changes_text(chosen) != changes_text(fixes.front())
               ? ", and suits the study's other ancestries,"
               : "",
           changes_text(chosen));
  std::vector<std::string> keys;
  for (const Stat stat : every<Stat>()) {
    const int change = chosen.changes.*member_for(stat);
    if (change == 0) continue;
    const Stats& stats = study.rules.ancestries.at(remedy.ancestry).stats;
    const int value = stats.*member_for(stat) + change;
    const bool is_rolled = stat == Stat::damage && stats.damage_dice != no_dice;
    keys.push_back(fmt::format("{} = {}", name_of(stat),
                               is_rolled ? in_quotes(to_string(with_mean(stats.damage_dice, value)))
                                         : std::to_string(value)));
  }
  if (!keys.empty())
    add_line(summary, Tone::plain, "For that, give the ancestry {}.", in_words(keys));
  Table table({"change", "then fights like tier"});
  for (const Fix& fix : fixes) table.add({changes_text(fix), rounded(fix.worth.value, 2)});
  add_table(summary, std::move(table), 6, "balance_fixes.csv");
}

void add_one_ancestry(Summary& summary, const Study& study, const BalanceResult& result) {
  const AncestryBalance& of = result.ancestries.front();
  const Remedy& remedy = result.remedies.front();
  add_verdict(summary, of);
  if (remedy.is_needed) {
    const auto tell = [&] { add_fixes(summary, study, remedy); };
    study.balance.max_changes > 0 ? tell() : for_text_alone(summary, tell);
    add_early_stop(summary, study, remedy);
  } else if (of.deciding().verdict != Verdict::fair) {
    add_line(summary, Tone::plain, "It is fair as it stands at the tier that you asked for.");
  }
  add_opened_pairs(summary, lopsided_pairs(result));
  add_price(summary, of, remedy);
  add_best_tier(summary, study, of);
  add_breakdown(summary, study, of);
  Table table(
      {"scenario", "score against peers", "raised to its tier", "fights like tier", "verdict"});
  for (const ScenarioResult& row : of.scenarios) {
    table.add({row.scenario, percent_at(row.scores, 0), percent_at(row.scores, of.tier),
               Figure{worth_text(row.worth)}, name_of(row.verdict)});
  }
  add_table(summary, std::move(table));
}

void add_many(Summary& summary, std::span<const AncestryBalance> ancestries) {
  ByEnum<Verdict, std::vector<std::string>> names;
  std::vector<std::string> by_crowd;
  std::vector<std::string> columns{"ancestry", "tier", "verdict"};
  columns.insert(columns.end(), balance_scenarios.begin(), balance_scenarios.end());
  columns.insert(columns.end(), {"in veterancy", "in gear", "fair cost_multiple"});
  Table table(std::move(columns));
  for (const AncestryBalance& of : ancestries) {
    names[of.deciding().verdict].push_back(of.ancestry);
    if (!of.battle_traits.empty()) by_crowd.push_back(of.ancestry);
    table.add({of.ancestry, of.tier, name_of(of.deciding().verdict)});
    for (const ScenarioResult& scenario : of.scenarios)
      table.add({Figure{worth_text(scenario.worth)}});
    table.add({Figure{worth_text(of.in_veterancy)}, Figure{worth_text(of.in_gear)},
               multiple_figure(of.price)});
  }
  add_line(summary, Tone::heading, "{} of {} ancestries are fair for their tier.",
           names[Verdict::fair].size(), ancestries.size());
  for (const Verdict verdict : {Verdict::strong, Verdict::weak}) {
    if (!names[verdict].empty())
      add_line(summary, Tone::plain, "Too {}: {}.", name_of(verdict), in_words(names[verdict]));
  }
  if (!by_crowd.empty())
    add_line(summary, Tone::plain, "Judged in a crowd, for traits that no duel shows: {}.",
             in_words(by_crowd));
  add_line(summary, Tone::plain, "This is the tier that each fights like:");
  add_table(summary, std::move(table));
}

void add_remedies(Summary& summary, const Study& study, std::span<const Remedy> remedies) {
  if (std::ranges::none_of(remedies, &Remedy::is_needed)) return;
  add_line(summary, Tone::heading, "With these fixes, {} of {} are fair.",
           std::ranges::count(remedies, Verdict::fair, &Remedy::verdict), remedies.size());
  Table table({"ancestry", "tier", "fix", "then fights like", "verdict", "cost_multiple"});
  for (const Remedy& remedy : remedies) {
    if (remedy.is_needed && remedy.fixes.empty())
      add_lack_of_fix(summary, study, remedy, remedy.ancestry);
    add_early_stop(summary, study, remedy);
    table.add({remedy.ancestry, remedy.tier, changes_text(remedy.chosen),
               Figure{worth_text(remedy.worth)}, name_of(remedy.verdict),
               multiple_figure(remedy.price)});
  }
  add_table(summary, std::move(table));
}

void add_rivalries(Summary& summary, const Study& study, const BalanceResult& result) {
  const bool is_fixed = std::ranges::any_of(
      result.remedies, [&](const Remedy& remedy) { return remedy.changes_d20(study.rules); });
  std::map<std::pair<std::string, std::string>, std::string> cells;
  for (const Rivalry& rivalry : result.rivalries) {
    const auto text = [&](bool of_b) {
      const auto share = [&](const std::optional<Estimate>& score) {
        return score ? percent(of_b ? 1 - score->value : score->value, 0) : "-";
      };
      return share(rivalry.score) + (is_fixed ? ", then " + share(rivalry.with_remedies) : "");
    };
    cells[{rivalry.a, rivalry.b}] = text(false);
    cells[{rivalry.b, rivalry.a}] = text(true);
  }
  std::vector<std::string> columns{"against"};
  for (const Remedy& remedy : result.remedies) columns.push_back(remedy.ancestry);
  Table table(std::move(columns));
  for (const Remedy& row : result.remedies) {
    table.add({row.ancestry});
    for (const Remedy& column : result.remedies)
      table.add({Figure{cells[{row.ancestry, column.ancestry}]}});
  }
  add_line(summary, Tone::heading, "Each row's score at equal rating{}",
           is_fixed ? ", as they stand and then with the fixes" : "");
  add_table(summary, std::move(table));
}

std::string tier_text(const QualityBalance::InScenario& in) {
  return in.suggested_tier ? fmt::format("{}", *in.suggested_tier) : "";
}

void add_price_of_quality(Summary& summary, const FairPrice& price) {
  add_line(summary, Tone::plain,
           "Its owners are even at equal gold with cost_multiple = {}{}. That adds {} gp to {}, "
           "for {} gp in all.",
           price.cost_multiple.to_string(),
           price.is_needed ? "" : ", which is about its price today", with_commas(price.added),
           price.example, with_commas(price.fair_cost));
  add_spread_of_price(summary, price);
  if (!price.targets.empty())
    add_line(summary, Tone::plain,
             "That price is among enemies that it is aimed at: {}. The tiers are against the peers "
             "alone.",
             some_of(price.targets, 4));
}

void add_quality(Summary& summary, const Study& study, const QualityBalance& of) {
  const QualityBalance::InScenario& deciding = of.deciding();
  const Quality& row = study.rules.qualities.at(of.quality);
  add_line(summary, Tone::heading, "{} adds {} tiers to a human{}.", of.quality,
           worth_text(deciding.worth),
           of.counts_only_in_battles ? " in a crowd, since no duel shows all of it" : "");
  if (deciding.suggested_tier)
    add_line(summary, Tone::plain, "Its tier is {} and should be {}.", row.tier.to_string(),
             tier_text(deciding));
  if (of.price) add_price_of_quality(summary, *of.price);
  Table table({"scenario", "adds", "tier"});
  for (const QualityBalance::InScenario& in : of.scenarios)
    table.add({in.scenario, Figure{worth_text(in.worth)}, Figure{tier_text(in)}});
  add_table(summary, std::move(table));
}

void add_qualities(Summary& summary, const Study& study,
                   std::span<const QualityBalance> qualities) {
  if (qualities.empty()) return;
  const bool has_d20 = facts_of(study).has_tiles;
  const bool has_3d6 = qualities.front().unit_strength.has_value();
  if (qualities.size() == 1) {
    const QualityBalance& of = qualities.front();
    if (has_d20) add_quality(summary, study, of);
    if (has_3d6) {
      add_line(summary, has_d20 ? Tone::plain : Tone::heading,
               "In 3d6, {} adds as much as {} Unit Strength.", of.quality,
               worth_text(*of.unit_strength, 1));
    }
    return;
  }
  std::vector<std::string> columns{"quality"};
  if (has_d20) columns.insert(columns.end(), balance_scenarios.begin(), balance_scenarios.end());
  if (has_d20) columns.insert(columns.end(), {"tier", "cost_multiple"});
  if (has_3d6) columns.emplace_back("3d6 Unit Strength");
  Table table(std::move(columns));
  for (const QualityBalance& of : qualities) {
    table.add({of.quality});
    if (has_d20) {
      for (const QualityBalance::InScenario& in : of.scenarios)
        table.add({Figure{worth_text(in.worth)}});
      table.add({Figure{tier_text(of.deciding())}, multiple_figure(of.price)});
    }
    if (has_3d6) table.add({Figure{worth_text(*of.unit_strength, 1)}});
  }
  add_line(summary, Tone::heading, "What each quality adds to a human{}",
           has_d20 ? ", in tiers, and the tier and cost that it deserves" : "");
  add_table(summary, std::move(table));
}

void add_d20_standings(Summary& summary, const Study& study, const BalanceResult& result) {
  if (result.ancestries.empty()) return;
  if (result.remedies.size() == 1) return add_one_ancestry(summary, study, result);
  if (const std::vector<Rivalry> pairs = lopsided_pairs(result); !pairs.empty()) {
    add_line(
        summary, Tone::heading, "{} of {} are fair for their tier{}, but {}.",
        std::ranges::count(result.remedies, Verdict::fair, &Remedy::verdict),
        result.remedies.size(),
        std::ranges::any_of(result.remedies, &Remedy::is_needed) ? " with the fixes below" : "",
        pair_text(pairs.front()));
    if (pairs.size() > 1)
      add_line(summary, Tone::plain, "That is the worst of {} lopsided pairs.", pairs.size());
    add_opened_pairs(summary, pairs);
  }
  add_many(summary, result.ancestries);
  if (result.remedies.empty()) return;
  add_remedies(summary, study, result.remedies);
  add_rivalries(summary, study, result);
}

void add_next_step(Summary& summary, const Study& study, const BalanceResult& result,
                   const std::string& fixes_file) {
  const bool has_remedy =
      std::ranges::any_of(result.qualities,
                          [&](const QualityBalance& of) {
                            return facts_of(study).has_tiles && is_misjudged(study.rules, of);
                          }) ||
      std::ranges::any_of(result.remedies, [&](const Remedy& remedy) {
        return remedy.changes_d20(study.rules) || remedy.level ||
               (remedy.price && remedy.price->is_needed);
      });
  if (!fixes_file.empty()) {
    add_line(summary, Tone::plain, "Wrote {}{}", fixes_file,
             has_remedy ? ". Add it at the end of the study's include to put the fixes in force."
                        : ", which changes nothing.");
  } else if (has_remedy) {
    add_advice(summary, "To save the fixes as a study to include, give --write=FILE.");
  } else if (result.remedies.empty() && !result.ancestries.empty()) {
    add_advice(summary, "To find the smallest changes that make one fair, give --ancestry=NAME.");
  }
}

void add_panel(Summary& summary, const Study& study) {
  const BalanceSettings& settings = study.balance;
  const bool has_d20 = facts_of(study).has_tiles;
  const bool has_both = has_d20 && any_system(study, &SystemFacts::uses_unit_strength);
  add_line(summary, Tone::aside, "The peers are {}, in {} of gear, as {}{}.",
           in_words(settings.peers), count_of(std::ssize(settings.kits), "kit"),
           in_words(settings.veterancies),
           distance_text(study, settings.distance.value_or(study.rules.d20.distance)));
  if (has_d20)
    add_line(summary, Tone::aside,
             "Scenarios: near begins face to face, far at three times the distance, skirmishing "
             "has shooters fall back, and crowd is {} a side.",
             crowd_size);
  add_line(summary, Tone::aside,
           "To fight like tier 1 is to be even with peers who have one more step of veterancy, or "
           "of weapons and armor (gear +1). Fair is within {} of the tier{}.",
           tolerance_in(study, main_system(study)),
           has_both ? fmt::format(", or {} in 3d6", tolerance_in(study, System::us3d6)) : "");
  if (has_d20 && settings.price_battles > 0)
    add_line(summary, Tone::aside,
             "A cost_multiple multiplies all that a unit costs. It comes from d20 battles of mixed "
             "armies of about ten, on open ground.");
  if (has_d20 && study.play == Play::best)
    add_line(summary, Tone::aside,
             "Best play chose the stances in the duels; the crowds fought as written.");
  const auto has_a_tier = [&](const std::string& peer) {
    return study.rules.ancestries.at(peer).tier != 0;
  };
  if (std::ranges::any_of(settings.peers, has_a_tier)) {
    add_line(summary, Tone::warning,
             "Tiers are counted from the peers, and not all of them are tier 0, so the verdict "
             "is off by as much.");
  }
}

}  // namespace

Summary balance_summary(const Study& study, const BalanceResult& result,
                        const std::string& fixes_file) {
  Summary summary;
  if (facts_of(study).has_tiles) add_d20_standings(summary, study, result);
  add_3d6_standings(summary, study, result);
  add_qualities(summary, study, result.qualities);
  add_gap(summary);
  for_text_alone(summary, [&] { add_next_step(summary, study, result, fixes_file); });
  add_panel(summary, study);
  Work work = result.work;
  work.battles_tried = 0;  // They found prices, and no plans.
  add_small_print(summary, study, work);
  return summary;
}

}  // namespace sandtable::detail

#include "report/answers/balance/us3d6_summary.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "experiments/balance/us3d6_standing.hpp"
#include "report/answers/system_gap.hpp"
#include "report/model/wording.hpp"
#include "study/contenders.hpp"

namespace sandtable::detail {
namespace {

bool stands_differently(const Study& study, const AncestryBalance& of) {
  return facts_of(study).has_tiles &&
         std::abs(value_or_bound(of.in_3d6->worth) - value_or_bound(of.deciding().worth)) > 1;
}

/// Troops count only in whole points of Unit Strength, so any number short of one point is the
/// same.
std::string troops_text(const Study& study, const Worth& troops) {
  constexpr int step = 5;
  if (!troops.value)
    return troops.low ? "over " + with_commas(std::llround(*troops.low)) : "under 1";
  const std::int64_t count = step * std::llround(*troops.value / step);
  return count > 0 ? with_commas(count)
                   : fmt::format("under {}", study.rules.us3d6.strength.troops_per_point);
}

std::string why_it_differs(const Study& study, const AncestryBalance& of) {
  const Unit own = build_unit(study.rules, of.ancestry, {of.ancestry});
  const Unit human = build_unit(study.rules, Build().ancestry, {});
  return value_or_bound(of.in_3d6.value().worth) < value_or_bound(of.deciding().worth)
             ? why_systems_differ(own, human)
             : why_systems_differ(human, own);
}

bool has_effects(const Us3d6Standing& standing) {
  return std::abs(value_or_bound(standing.effects)) >= 0.05;
}

/// The remedy's, if there is one: that allows for a new tier, and for the others' remedies.
std::optional<Decimal> level_in(const BalanceResult& result, std::size_t index) {
  return result.remedies.empty() ? result.ancestries[index].in_3d6->suggested_level
                                 : result.remedies[index].level;
}

void add_one(Summary& summary, const Study& study, const BalanceResult& result) {
  const AncestryBalance& of = result.ancestries.front();
  const Us3d6Standing& standing = *of.in_3d6;
  const Ancestry& row = study.rules.ancestries.at(of.ancestry);
  add_line(summary, Tone::heading,
           "In 3d6, {} is {} for tier {}: it fights like {}, and a recruit's Unit Strength is {}.",
           of.ancestry,
           standing.verdict == Verdict::unknown ? "off the scale" : name_of(standing.verdict),
           of.tier, as_tier(standing.worth), of.unit_strength);
  add_line(summary, Tone::plain, "{} {} humans of the same kit, and its unit of {} matches {}.",
           standing.even_troops.high && !standing.even_troops.value
               ? "Even one of it beats"
               : "It takes " + troops_text(study, standing.even_troops) + " of it to match",
           humans_compared, with_commas(row.troops), troops_text(study, standing.humans_matched));
  if (has_effects(standing))
    add_line(summary, Tone::plain, "Its effects add as much as {} Unit Strength.",
             worth_text(standing.effects, 1));
  if (stands_differently(study, of)) {
    add_line(
        summary, Tone::warning, "It stands far {} than in d20, where it fights like {}. {}",
        value_or_bound(standing.worth) < value_or_bound(of.deciding().worth) ? "lower" : "higher",
        as_tier(of.deciding().worth), why_it_differs(study, of));
  }
  if (const std::optional<Decimal> level = level_in(result, 0)) {
    add_line(summary, Tone::plain,
             "Giving the ancestry level = {}, or av = {}, makes it fair in 3d6 at tier {}.",
             level->to_string(), (row.av + *level + row.level * -1).to_string(),
             result.remedies.empty() ? of.tier : result.remedies.front().tier);
  }
}

/// What the levels do not say.
void add_remedies(Summary& summary, const BalanceResult& result) {
  for (std::size_t i = 0; i < result.remedies.size(); ++i) {
    const Remedy& remedy = result.remedies[i];
    if (remedy.verdict_in_3d6 != Verdict::fair) {
      add_line(summary, Tone::warning, "No level was found that makes {} fair in 3d6 at tier {}.",
               remedy.ancestry, remedy.tier);
    } else if (remedy.tier != result.ancestries[i].tier &&
               (!remedy.level || result.remedies.size() > 1)) {
      add_line(summary, Tone::plain, "At tier {}, {} is fair in 3d6 with {}.", remedy.tier,
               remedy.ancestry, remedy.level ? "that level" : "no other change");
    }
  }
}

void add_many(Summary& summary, const Study& study, const BalanceResult& result) {
  const std::vector<AncestryBalance>& ancestries = result.ancestries;
  Table table({"ancestry", "tier", "verdict", "fights like", "Unit Strength",
               fmt::format("to match {} humans", humans_compared), "effects add",
               "fair with level"});
  std::vector<std::string> different;
  std::string why;
  for (std::size_t index = 0; const AncestryBalance& of : ancestries) {
    const std::optional<Decimal> level = level_in(result, index++);
    const Us3d6Standing& standing = *of.in_3d6;
    table.add({of.ancestry, of.tier, name_of(standing.verdict), Figure{worth_text(standing.worth)},
               of.unit_strength, Figure{troops_text(study, standing.even_troops)},
               Figure{has_effects(standing) ? worth_text(standing.effects, 1) : ""},
               Figure{level ? level->to_string() : ""}});
    if (!stands_differently(study, of)) continue;
    if (different.empty()) why = why_it_differs(study, of);
    different.push_back(of.ancestry);
  }
  const auto is_fair = [](const AncestryBalance& of) {
    return of.in_3d6->verdict == Verdict::fair;
  };
  add_line(summary, Tone::heading, "In 3d6, {} of {} ancestries are fair for their tier.",
           std::ranges::count_if(ancestries, is_fair), ancestries.size());
  if (!different.empty())
    add_line(summary, Tone::warning, "More than a tier from how they fight in d20: {}. {}",
             some_of(different, 12), why);
  add_table(summary, std::move(table));
}

}  // namespace

void add_3d6_standings(Summary& summary, const Study& study, const BalanceResult& result) {
  if (result.ancestries.empty() || !result.ancestries.front().in_3d6) return;
  result.ancestries.size() == 1 ? add_one(summary, study, result)
                                : add_many(summary, study, result);
  add_remedies(summary, result);
}

}  // namespace sandtable::detail

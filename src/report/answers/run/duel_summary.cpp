#include "report/answers/run/duel_summary.hpp"

#include "analysis/losses.hpp"
#include "base/text.hpp"
#include "report/answers/run/plan_reports.hpp"
#include "report/answers/small_print.hpp"
#include "report/answers/system_gap.hpp"
#include "report/model/wording.hpp"
#include "study/contenders.hpp"

namespace sandtable::detail {
namespace {

Figure weapons_figure(const Unit& unit, int Weapon::*stat) {
  std::vector<std::string> values;
  for (const auto& weapon : {unit.melee, unit.ranged}) {
    if (weapon) values.push_back(std::to_string(*weapon.*stat));
  }
  return {join(values, "/")};
}

Figure left_figure(int left, int full) {
  return left < full ? Figure{fmt::format("{} of {}", left, full)}
                     : Figure{std::to_string(full), full};
}

Table stats_table(const Study& study) {
  const bool has_stats = facts_of(study).has_tiles;
  std::vector<std::string> columns{"unit", "troops", "rating", "Unit Strength", "cost"};
  if (has_stats)
    columns.insert(columns.begin() + 1,
                   {"attack", "damage", "defense", "health", "morale", "move"});
  Table table(std::move(columns));
  for (const Side side : every<Side>()) {
    const Unit& unit = study.units[study.matchups.front().unit(side)];
    table.add({side_name(study, study.matchups.front(), side)});
    if (has_stats)
      table.add({weapons_figure(unit, &Weapon::attack), weapons_figure(unit, &Weapon::damage),
                 unit.defense, left_figure(unit.health_left(), unit.health), unit.morale,
                 unit.movement});
    table.add({Figure{with_commas(unit.troops)}, unit.strength_rating,
               left_figure(unit.strength_left(), unit.unit_strength),
               Figure{with_commas(unit.cost)}});
  }
  return table;
}

Table results_table(const Study& study, System system, const Distribution& result) {
  const std::vector fates = facts_of(system).has_tiles
                                ? std::vector{Fate::withdrew, Fate::shattered, Fate::destroyed}
                                : std::vector{Fate::destroyed};
  std::vector<std::string> columns{"",
                                   "wins",
                                   fmt::format("{} lost", facts_of(system).what_is_lost()),
                                   "lost if it wins",
                                   "if beaten",
                                   "troops lost"};
  if (!result.is_exact()) columns.insert(columns.begin() + 2, "95% interval");
  for (const Fate fate : fates) columns.emplace_back(name_of(fate));
  Table table(std::move(columns));
  for (const Side side : every<Side>()) {
    const Casualties& casualties = result.sides[side];
    const Unit& unit = study.units[study.matchups.front().unit(side)];
    const double wins = result.chance(win_for(side));

    const Loss loss = loss_of(mean(result, casualties.lost), casualties, as_contender(unit));
    table.add({side_name(study, study.matchups.front(), side), percent_figure(wins, 2)});
    if (!result.is_exact()) table.add({interval_figure(wilson(wins, result.trials), 2)});
    table.add({Figure{fmt::format("{:.1f} of {}", loss.amount, casualties.full)}});
    for (const Outcome outcome : {win_for(side), win_for(enemy_of(side))}) {
      table.add(
          {result.outcomes[outcome] > 0
               ? Cell(rounded(casualties.lost_by_outcome[outcome] / result.outcomes[outcome], 1))
               : Cell()});
    }
    table.add({rounded(loss.troops, 1)});
    for (const Fate fate : fates) {
      table.add({percent_figure(result.chance(casualties.fates[fate]))});
    }
  }
  return table;
}

std::string duel_verdict(const Study& study, const Distribution& result) {
  constexpr double least_shown = 0.0005;
  const std::optional<Side> side = favourite(odds_of(result));
  std::string verdict =
      !side ? "it is an even fight"
            : fmt::format("{} wins {} of the time", side_name(study, study.matchups.front(), *side),
                          percent(result.chance(win_for(*side))));
  for (const Outcome draw : {Outcome::mutual, Outcome::stalemate}) {
    if (result.chance(draw) >= least_shown)
      verdict += fmt::format(", {} in {}", draw == Outcome::mutual ? "both fall" : "nobody wins",
                             percent(result.chance(draw)));
  }
  return verdict +
         fmt::format(". A fight lasts {:.1f} rounds on average", mean(result, result.rounds));
}

}  // namespace

Summary duel_summary(const Study& study, const RunResult& run,
                     std::span<const FoughtMatchup> results) {
  Summary summary;
  const Terms& terms = study.matchups.front().terms;
  std::vector<std::string> all_terms;
  for (std::size_t i = 0; const FoughtMatchup& result : results) {
    const SystemFacts facts = facts_of(result.system);
    add_line(summary, Tone::heading, "In {}, {}.", facts.title,
             duel_verdict(study, result.distribution));
    for_text_alone(summary, [&] {
      add_table(summary, results_table(study, result.system, result.distribution));
      add_plans(summary, study, result);
    });
    add_caveats(summary, study, run.systems[i++]);
    const std::string leader = terms.first == First::random
                                   ? "a coin says who acts"
                                   : side_name(study, study.matchups.front(),
                                               terms.first == First::a ? Side::a : Side::b) +
                                         " acts";
    all_terms.push_back(facts.has_tiles
                            ? fmt::format("distance {}, {} to fall back, and {} first in {}",
                                          terms.distance, room_text(terms), leader, facts.title)
                            : fmt::format("{}, and then melee at the {} in {}",
                                          count_of(terms.volleys, "volley"), name_of(terms.angle),
                                          facts.title));
  }
  for_text_alone(summary, [&] { add_table(summary, stats_table(study)); });
  add_gap(summary);
  add_system_gap(summary, study, run);
  add_line(summary, Tone::aside, "Terms: {}.{}", join(all_terms, "; "), setting_text(terms));
  add_small_print(summary, study, run.work);
  return summary;
}

}  // namespace sandtable::detail

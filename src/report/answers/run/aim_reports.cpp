#include "report/answers/run/aim_reports.hpp"

#include "report/model/wording.hpp"

namespace sandtable::detail {

Table aims_table(const Study& study, const RunResult& run) {
  Table table({"matchup", "a", "b", "a_aim", "b_aim", "a_best", "b_best", "trials", "a_win",
               "b_win", "stalemate", "a_score", "mean_rounds", "ends_in_first_round",
               "ends_by_ruin"});
  for (const Aims& aims : run.aims) {
    const Matchup& matchup = study.matchups[aims.matchup];
    const auto add = [&](std::optional<Location> a, std::optional<Location> b,
                         const Aims::Fight& fight) {
      const Odds& odds = fight.odds;
      table.add({matchup.name, study.fighters[matchup.a].name, study.fighters[matchup.b].name,
                 a ? name_of(*a) : "", b ? name_of(*b) : "", a == aims.best[Side::a],
                 b == aims.best[Side::b], odds.trials > 0 ? Cell(odds.trials) : Cell(),
                 odds.chance[Outcome::a_win], odds.chance[Outcome::b_win],
                 odds.chance[Outcome::stalemate], score(odds), fight.mean_rounds, fight.first_round,
                 fight.by_ruin});
    };
    for (const Location a : every<Location>()) {
      for (const Location b : every<Location>()) add(a, b, aims.table[a][b]);
    }
    add({}, {}, aims.without_locations);
  }
  return table;
}

void add_aims(Summary& summary, const Study& study, const Aims& aims) {
  const Matchup& matchup = study.matchups[aims.matchup];
  const BySide<const Fighter*> fighters{{&study.fighters[matchup.a], &study.fighters[matchup.b]}};
  add_line(summary, Tone::heading, "Where to aim in {}", matchup.name);
  for (const Side side : every<Side>()) {
    const std::string reply =
        aims.best_reply[side] == aims.best[side]
            ? ""
            : fmt::format(", or the {} if the enemy keeps to the {}",
                          name_of(aims.best_reply[side]), name_of(fighters[enemy_of(side)]->aim));
    add_line(summary, Tone::plain, "{} does best to aim at the {}{}.", fighters[side]->name,
             name_of(aims.best[side]), reply);
  }
  const Aims::Fight& with = aims.table[aims.best[Side::a]][aims.best[Side::b]];
  const Aims::Fight& without = aims.without_locations;
  add_line(summary, Tone::plain,
           "So aimed, the fight lasts {:.1f} rounds, against {:.1f} without hit locations.",
           with.mean_rounds, without.mean_rounds);
  add_line(summary, Tone::plain,
           "A ruined part ends {} of fights. {} end in the first round, against {} without.",
           percent(with.by_ruin), percent(with.first_round), percent(without.first_round));

  std::vector<std::string> columns{fighters[Side::a]->name + "'s score"};
  for (const Location b : every<Location>())
    columns.push_back(fmt::format("enemy at {}", name_of(b)));
  Table table(std::move(columns));
  for (const Location a : every<Location>()) {
    table.add({fmt::format("aims at {}", name_of(a))});
    for (const Aims::Fight& fight : aims.table[a].values)
      table.add({percent_figure(score(fight.odds))});
  }
  summary.blocks.emplace_back(std::move(table));
}

}  // namespace sandtable::detail

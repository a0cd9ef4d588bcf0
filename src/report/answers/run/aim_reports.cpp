#include "report/answers/run/aim_reports.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "experiments/run/aims.hpp"
#include "report/model/wording.hpp"

namespace sandtable::detail {
namespace {

std::vector<std::string> best_aims(Side side, const Aims& aims, std::optional<Location> enemy) {
  std::vector<std::string> names;
  for (const Location aim : every<Location>()) {
    if (is_among_best(side, aim, aims, enemy)) names.emplace_back(name_of(aim));
  }
  return names;
}

}  // namespace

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
                 a ? name_of(*a) : "", b ? name_of(*b) : "", a && is_among_best(Side::a, *a, aims),
                 b && is_among_best(Side::b, *b, aims),
                 odds.trials > 0 ? Cell(odds.trials) : Cell(), odds.chance[Outcome::a_win],
                 odds.chance[Outcome::b_win], odds.chance[Outcome::stalemate], score(odds),
                 fight.mean_rounds, fight.first_round, fight.by_ruin});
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
    const Location declared = fighters[enemy_of(side)]->aim;
    const std::vector<std::string> best = best_aims(side, aims, {});
    const std::vector<std::string> replies = best_aims(side, aims, declared);
    const bool is_moot = best.size() == every<Location>().size();
    const std::string reply =
        std::ranges::is_permutation(replies, best) || replies.size() == every<Location>().size()
            ? ""
            : fmt::format(", {} the {} if the enemy keeps to the {}",
                          is_moot ? "but best at" : "or", in_words(replies, "or"),
                          name_of(declared));
    add_line(summary, Tone::plain, "{} {}{}.", fighters[side]->name,
             is_moot ? "does equally well wherever it aims"
                     : "does best to aim at the " + in_words(best, "or"),
             reply);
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
  add_table(summary, std::move(table));
}

}  // namespace sandtable::detail

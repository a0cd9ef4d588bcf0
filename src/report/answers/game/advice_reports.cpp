#include "report/answers/game/advice_reports.hpp"

#include <algorithm>

#include "base/contains.hpp"
#include "base/text.hpp"
#include "report/answers/game/game_words.hpp"
#include "report/answers/small_print.hpp"
#include "report/model/wording.hpp"
#include "rules/systems.hpp"

namespace sandtable::detail {
namespace {

constexpr double hardly_anything = 0.01;

std::string names_of(std::span<const int> units, const KeptGame& game) {
  constexpr std::size_t most_named = 2;
  if (units.size() > most_named) return fmt::format("{} enemies", units.size());
  std::vector<std::string> names;
  for (const int unit : units) names.push_back(name_in(unit, game));
  return in_words(names);
}

/// Empty for a unit that is in the thick of it, and stays so.
std::string danger_in(const Reasoned& step, const KeptGame& game) {
  std::vector<int> left_behind = step.threats_before;
  std::erase_if(left_behind, [&](int enemy) { return contains(step.threats_after, enemy); });
  if (step.choice.verb != Verb::attack && step.threats_after.empty() && left_behind.size() != 1)
    return "is out of every enemy's reach";
  if (!left_behind.empty()) return "is out of the reach of " + names_of(left_behind, game);
  return is_aimed(step.choice.verb)
             ? ""
             : "is within the reach of " + names_of(step.threats_after, game);
}

std::string reason_of(const Reasoned& step, const KeptGame& game) {
  std::vector<std::string> facts{telling_of(step.prospect, game)};
  if (const auto* const setup = std::get_if<grid::Setup>(&game.now().battle->setup)) {
    const grid::Ground& ground = setup->ground;
    if (const std::optional<Tile> to = step.choice.to;
        to && (ground[*to].is_cover || !ground.rules_of(ground[*to]).effects.empty()))
      facts.push_back("ends on the " + replace_all(ground.name_at(*to), "_", " "));
    if (step.choice.verb < Verb::pursue) facts.push_back(danger_in(step, game));
  }
  std::erase(facts, "");
  return join(facts, ", and ");
}

void add_stakes(Summary& summary, const KeptGame& game, const Ranking& ranking) {
  const Rated& best = ranking.rows.front();
  if (ranking.rows.size() == 1)
    return add_line(summary, Tone::plain, "There is nothing else to choose.");
  if (best.gain.value - ranking.rows.back().gain.value < 2 * hardly_anything)
    return add_line(summary, Tone::plain,
                    "The choice hardly matters: every action scores within 2 points of the best.");
  const auto other = std::ranges::find_if(ranking.rows, [&](const Rated& row) {
    return row.choice.unit == best.choice.unit && !row.choice.has_same_aim(best.choice);
  });
  if (other == ranking.rows.end()) return;
  const double lead = best.gain.value - other->gain.value;
  if (lead < hardly_anything)
    return add_line(summary, Tone::plain,
                    "The first choice hardly matters: it is within a point if {}.",
                    telling_of(other->choice, game));
  add_line(summary, Tone::plain, "It scores {:.1f} points less if {} instead.", 100 * lead,
           telling_of(other->choice, game));
}

Table advice_table(const KeptGame& game, const Ranking& ranking) {
  Table table(
      {"unit", "action", "to", "target", "score", "score_low", "score_high", "words", "playouts"});
  for (const Rated& row : ranking.rows) {
    add_choice(row.choice, game, table);
    add_score(table, row.score);
    table.add({words_of(row.choice, game.tags()), row.playouts});
  }
  return table;
}

Table ranking_in_brief(const KeptGame& game, const Ranking& ranking) {
  Table table({"first action", "score", "95% interval"});
  for (const Rated& row : ranking.rows)
    table.add({words_of(row.choice, game.tags()), percent_figure(row.score.value),
               interval_figure(score_interval(row.score))});
  return table;
}

}  // namespace

Answer advice_answer(const KeptGame& game, const Advice& advice, RankingEffort effort) {
  constexpr std::size_t rows_shown = 8;
  const Ranking& ranking = advice.ranking;
  Answer answer{.tables = {{"advice", advice_table(game, ranking)}}};
  Summary& summary = answer.summary;
  const std::string side = name_in(game.now().to_act, game);
  add_line(summary, Tone::heading, "{}. {} scores {}{}.", state_of(game),
           game.now().choosers.empty() ? side : "With the best action it",
           percent(ranking.rows.front().score.value, 0),
           game.now().choosers.empty() ? " from here" : "");

  Table plan({"step", "words", "text", "reason"});
  for (int number = 0; const Reasoned& step : advice.turn) {
    const std::string text = telling_of(step.choice, game);
    const std::string reason = reason_of(step, game);
    plan.add({++number, words_of(step.choice, game.tags()), text, reason});
    for_text_alone(summary, [&] {
      add_line(summary, Tone::plain, "  {}. {}{}{}.", number, text, reason.empty() ? "" : ": ",
               reason);
    });
  }
  answer.tables.emplace("best_turn", std::move(plan));
  add_stakes(summary, game, ranking);
  for_text_alone(summary, [&] {
    add_gap(summary);
    add_table(summary, ranking_in_brief(game, ranking), rows_shown, "advice.csv");
  });
  if (advice.turn.size() > 1)
    add_line(summary, Tone::aside, "{}, so ask again as the turn goes on.",
             facts_of(game.system()).has_tiles ? "The later steps take every die to show its middle"
                                               : "The later steps guess at the enemy's choices");
  add_line(summary, Tone::aside,
           "Method: the work of about {}, seed {}. After the first action, both sides play by "
           "their doctrines.",
           count_of(static_cast<std::int64_t>(effort.battles), "battle"), effort.seed);
  add_small_print(summary, game.study(), {});
  return answer;
}

}  // namespace sandtable::detail

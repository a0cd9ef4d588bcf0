#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "report/answers/game/advice_reports.hpp"
#include "report/answers/game/game_words.hpp"
#include "report/answers/small_print.hpp"
#include "report/model/wording.hpp"

namespace sandtable::detail {
namespace {

struct Share {
  std::string source;
  Estimate change;
};

std::vector<Share> shares_in(const KeptGame& game, const Review& review) {
  std::vector<Share> shares{{"the dice", review.dice}};
  for (const Side side : every<Side>())
    shares.push_back({"the play of " + name_in(side, game), review.play[side]});
  if (review.by_hand.error > 0) shares.push_back({"changes by hand", review.by_hand});
  return shares;
}

void add_estimate(Table& table, Estimate estimate) {
  table.add({estimate.value, estimate.interval().low, estimate.interval().high});
}

Table steps_table(const KeptGame& game, const Review& review) {
  Table table(
      {"number", "round", "side", "action", "a_score", "a_score_low", "a_score_high", "play"});
  for (std::size_t place = 0; place < review.steps.size(); ++place) {
    const Review::Step& step = review.steps[place];
    const Entry& entry = game.entries()[place];
    table.add({place + 1, step.round,
               entry.choice.unit || entry.choice.verb == Verb::end ? name_of(step.side) : "",
               words_of(entry, game.tags())});
    add_score(table,
              place + 1 < review.steps.size() ? review.steps[place + 1].before : review.last);
    table.add({step.play.value});
  }
  return table;
}

void add_shares(Summary& summary, const KeptGame& game, const Review& review,
                const std::vector<Share>& shares) {
  const Side side = game.now().outcome == Outcome::b_win ? Side::b : Side::a;
  const auto seen = [&](double score) { return side == Side::a ? score : 1 - score; };
  add_line(summary, Tone::plain,
           "The score of {} went from {} to {}. Of that, in points:", name_in(side, game),
           percent(seen(review.steps.front().before.value), 0),
           percent(seen(review.last.value), 0));
  Table table({"from", "points", "give or take"});
  for (const auto& [source, change] : shares)
    table.add(
        {source,
         Figure{fmt::format("{:+}", std::lround((side == Side::a ? 100 : -100) * change.value))},
         Figure{std::to_string(std::lround(100 * z_95 * change.error))}});
  add_table(summary, std::move(table));
}

}  // namespace

Answer review_answer(const KeptGame& game, const Review& review, RankingEffort effort) {
  Answer answer{.tables = {{"review", steps_table(game, review)}},
                .page = {.subject = game.matchup().name}};
  Summary& summary = answer.summary;
  add_line(summary, Tone::heading, "{}{}.", game.now().outcome ? "" : "The game is not over. ",
           state_of(game));
  const std::vector<Share> shares = shares_in(game, review);
  add_shares(summary, game, review, shares);
  Table sources({"source", "change", "change_low", "change_high"});
  for (const auto& [source, change] : shares) {
    sources.add({source});
    add_estimate(sources, change);
  }
  answer.tables.emplace("review_shares", std::move(sources));

  add_gap(summary);
  add_line(
      summary, Tone::plain, "{}",
      review.mistakes.empty() ? "No choice clearly cost anything." : "The choices that cost most:");
  Table mistakes({"number", "round", "side", "action", "better", "cost", "cost_low", "cost_high"});
  for (const auto& [place, better, cost] : review.mistakes) {
    const Review::Step& step = review.steps[place];
    const Choice& made = game.entries()[place].choice;
    mistakes.add({place + 1, step.round, name_of(step.side), words_of(made, game.tags()),
                  words_of(better, game.tags())});
    add_estimate(mistakes, cost);
    add_line(summary, Tone::plain,
             "  Action {}, in round {}, cost {} {:.1f} points. {}. Better: {}.", place + 1,
             step.round, name_in(step.side, game), 100 * cost.value, telling_of(made, game),
             telling_of(better, game));
  }
  answer.tables.emplace("review_mistakes", std::move(mistakes));
  Table& sides =
      answer.page.tables.emplace("sides", Table({"side", "name", "full", "left"})).first->second;
  for (const Side side : every<Side>()) sides.add({name_of(side), name_in(side, game), {}, {}});

  add_line(summary, Tone::aside,
           "A side's play is measured against what its doctrine would have chosen, and a cost "
           "against the best choice for the same unit. The dice get what is left.");
  add_line(summary, Tone::aside, "Method: the work of about {} for each action, seed {}.",
           count_of(static_cast<std::int64_t>(effort.battles), "battle"), effort.seed);
  add_small_print(summary, game.study(), {});
  return answer;
}

}  // namespace sandtable::detail

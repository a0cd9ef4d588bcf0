#include "experiments/advice/review.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "base/contains.hpp"
#include "experiments/advice/advice.hpp"

namespace sandtable::detail {
namespace {

constexpr std::size_t most_mistakes = 5;
constexpr std::size_t most_suspects = 8;
constexpr double more_for_a_suspect = 8;
constexpr double least_cost = 0.005;

Estimate operator+(Estimate one, Estimate other) {
  return {one.value + other.value, std::sqrt(one.error * one.error + other.error * other.error)};
}
Estimate operator-(Estimate one, Estimate other) {
  return one + Estimate{-other.value, other.error};
}

class Reviewer {
 public:
  Reviewer(const KeptGame& game, Players& players, RankingEffort effort)
      : entries_(game.entries().first(game.entries().size() - (game.wanted_roll() ? 1 : 0))),
        again_(game),
        players_(players),
        effort_(effort) {
    again_.keep_first(0);
    effort_.measures_first = true;
  }

  Review review() && {
    {
      const Stage stage(players_.progress(), 0.7);
      for (const Entry& entry : entries_) {
        const Stage one(players_.progress(), 1, entries_.size());
        review_.steps.push_back(judge(entry.choice));
        again_.play(entry);
      }
    }
    review_.last = score_now();
    // Nothing is known before the battle has begun.
    review_.steps.front().before = entries_.size() > 1 ? review_.steps[1].before : review_.last;
    share_out();
    measure_suspects();
    return std::move(review_);
  }

 private:
  struct Suspect {
    Review::Mistake mistake;
    Moment moment;
  };

  Estimate score_now() {
    const Stage unforeseen(players_.progress(), Stage::unforeseen);
    players_.go_to(again_.now());
    const Odds odds =
        odds_from(players_, nullptr, static_cast<std::int64_t>(effort_.battles), effort_.seed);
    return {score(odds), std::sqrt(score_variance(odds))};
  }

  static const Rated& row_of(const Choice& choice, const Ranking& ranking) {
    return *std::ranges::find(ranking.rows, choice, &Rated::choice);
  }

  Review::Step judge(const Choice& choice) {
    const Moment& now = again_.now();
    if (choice.verb == Verb::begin || choice.verb == Verb::set)
      return {now.round, now.to_act, choice.verb == Verb::set ? score_now() : Estimate()};
    players_.go_to(now);
    const std::optional<int> unit = choice.unit ? choice.unit : players_.first().own_choice().unit;
    const std::vector<int> units =
        unit && contains(now.choosers, *unit) ? std::vector{*unit} : std::vector<int>();
    const Ranking ranking = rank_choices(
        players_, candidates_for(players_.first(), units, Match::Breadth::every_aim, &choice),
        effort_);
    const Estimate gain = row_of(choice, ranking).gain;
    if (const Estimate cost = ranking.rows.front().gain - gain; cost.value >= least_cost)
      suspect({{review_.steps.size(), ranking.rows.front().choice, cost}, now});
    const bool is_a = now.to_act == Side::a;
    return {now.round, now.to_act, is_a ? ranking.plain : Estimate{1} - ranking.plain,
            is_a ? gain : Estimate() - gain};
  }

  void suspect(Suspect one) {
    suspects_.push_back(std::move(one));
    std::ranges::stable_sort(suspects_, std::greater(),
                             [](const Suspect& it) { return it.mistake.cost.value; });
    if (suspects_.size() > most_suspects) suspects_.pop_back();
  }

  void share_out() {
    for (std::size_t i = 0; i < entries_.size(); ++i) {
      const Review::Step& step = review_.steps[i];
      review_.play[step.side] = review_.play[step.side] + step.play;
      if (entries_[i].choice.verb == Verb::set)
        review_.by_hand = review_.by_hand +
                          (i + 1 < entries_.size() ? review_.steps[i + 1].before : review_.last) -
                          step.before;
    }
    review_.dice = review_.last - review_.steps.front().before - review_.play[Side::a] -
                   review_.play[Side::b] - review_.by_hand;
  }

  // On other dice, since the luck that made one look bad would flatter its cost.
  void measure_suspects() {
    for (auto& [mistake, moment] : suspects_) {
      const Stage stage(players_.progress(), 0.3 / static_cast<double>(suspects_.size()));
      players_.go_to(moment);
      const Choice& made = entries_[mistake.step].choice;
      const Ranking ranking =
          rank_choices(players_, {{made}, {mistake.better}},
                       {more_for_a_suspect * effort_.battles, ~effort_.seed, true});
      mistake.cost = row_of(mistake.better, ranking).gain - row_of(made, ranking).gain;
      if (mistake.cost.value >= std::max(least_cost, mistake.cost.error))
        review_.mistakes.push_back(mistake);
    }
    std::ranges::stable_sort(review_.mistakes, std::greater(),
                             [](const Review::Mistake& it) { return it.cost.value; });
    review_.mistakes.resize(std::min(review_.mistakes.size(), most_mistakes));
  }

  std::span<const Entry> entries_;
  KeptGame again_;
  Players& players_;
  RankingEffort effort_;
  Review review_;
  std::vector<Suspect> suspects_;
};

}  // namespace

Review review_game(const KeptGame& game, Players& players, RankingEffort effort) {
  return Reviewer(game, players, effort).review();
}

}  // namespace sandtable::detail

#include "experiments/advice/ranking.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>

#include "base/race.hpp"

namespace sandtable::detail {
namespace {

// Shares of the work.
constexpr double for_the_plain_choice = 0.2;
constexpr std::array for_heats{0.3, 0.15, 0.12, 0.23};
constexpr std::array<std::size_t, 4> places_in_heats{32, 10, 4, 4};
/// With fewer, whole battles say less about a choice than short playouts do.
constexpr double fewest_whole_battles = 300;

// What is believed before any playout, as standard errors. The first two are leads.
constexpr double spread_of_choices = 0.2;
constexpr double noise_of_a_playout = 0.25;
/// Of the score that a lead foretells: so much of it, and so much besides in an even battle.
constexpr double share_misjudged = 0.6;
constexpr double score_misjudged = 0.025;
/// The same where luck shows nothing of what a lead is worth.
constexpr double score_unforetold = 0.1;

/// Differences between two choices on the same dice.
struct Differences {
  double count = 0, sum = 0, squares = 0;

  void add(double difference) {
    ++count;
    sum += difference;
    squares += difference * difference;
  }
  /// It counts one more, which strays by `usual`, so that a few alike prove little.
  [[nodiscard]] Estimate mean(double usual) const {
    return {sum / count,
            std::sqrt(std::max(0.0, squares - sum * sum / count) + usual * usual) / count};
  }
};

/// Each counts by how sure it is.
Estimate blend(Estimate one, Estimate other) {
  const double share = one.error * one.error / (one.error * one.error + other.error * other.error);
  return {one.value + share * (other.value - one.value), one.error * std::sqrt(1 - share)};
}

class Ranker {
 public:
  Ranker(Players& players, const std::vector<Proposal>& candidates, RankingEffort effort)
      : players_(players),
        candidates_(candidates),
        effort_(effort),
        side_(players.first().now().to_act),
        own_(players.first().own_choice()),
        tries_(candidates.size()) {}

  Ranking rank() && {
    measure_own();
    {
      const Stage stage(players_.progress(), 1 - for_the_plain_choice);
      const Race race{.places = {places_in_heats.begin(), places_in_heats.end()},
                      .play = [this](std::span<const std::size_t> field,
                                     std::size_t heat) { return play_heat(field, heat); },
                      .keeps_first = effort_.measures_first,
                      .progress = &players_.progress()};
      static_cast<void>(race.run(candidates_.size()));
      if (effort_.measures_first && !is_short_)
        play(std::vector<std::size_t>{0}, 0, plain_count_, true);
    }
    Ranking ranking{plain_, {}, actions_ / whole_actions_};
    for (std::size_t i = 0; i < candidates_.size(); ++i) {
      const Estimate gain = gain_of(i);
      ranking.rows.push_back(
          {candidates_[i].choice,
           gain,
           {std::clamp(plain_.value + gain.value, 0.0, 1.0),
            std::sqrt(plain_.error * plain_.error + gain.error * gain.error)},
           is_own(i) ? std::ssize(own_played_) : static_cast<std::int64_t>(tries_[i].leads.count)});
    }
    std::ranges::stable_sort(ranking.rows, std::greater(),
                             [](const Rated& row) { return row.gain.value; });
    return ranking;
  }

 private:
  struct Tries {
    Differences leads, scores;
  };

  [[nodiscard]] bool is_own(std::size_t candidate) const {
    return candidates_[candidate].choice == own_;
  }
  [[nodiscard]] double score_in(const PlayedOut& played) const {
    return score_for(side_, played.outcome.value_or(Outcome::stalemate));
  }

  void measure_own() {
    const Stage stage(players_.progress(), for_the_plain_choice);
    plain_count_ = static_cast<std::size_t>(std::max(4.0, for_the_plain_choice * effort_.battles));
    play_own(0, plain_count_, true, 1);
    const auto count = static_cast<double>(plain_count_);
    const auto mean_of = [&](auto number_in) {
      double sum = 0;
      for (const PlayedOut& played : own_played_)
        sum += static_cast<double>(std::invoke(number_in, played));
      return sum / count;
    };
    whole_actions_ = mean_of(&PlayedOut::actions);
    early_actions_ = mean_of(&PlayedOut::early_actions);
    is_short_ = early_actions_ > 0.7 * whole_actions_;
    plain_ = sampled_score(mean_of([&](const PlayedOut& played) { return score_in(played); }),
                           std::ssize(own_played_));

    // Luck owes nothing to the position, so what it does to the score is what a lead is worth.
    // Later luck counts for less.
    constexpr double later = 0.25;
    const double together = mean_of([&](const PlayedOut& played) {
      return (score_in(played) - plain_.value) * (played.early_luck + later * played.luck);
    });
    const double spread = mean_of([&](const PlayedOut& played) {
      return played.early_luck * played.early_luck + later * played.luck * played.luck;
    });
    has_luck_ = spread > 0;
    // The least of slopes still ranks choices that all win.
    slope_ = std::clamp(has_luck_ ? together / spread : 0, 1e-4, 1.0);
  }

  void play_own(std::size_t from, std::size_t to, bool to_the_end, double part) {
    while (from < std::min(to, own_played_.size()) && (own_played_[from].outcome || !to_the_end))
      ++from;
    own_played_.resize(std::max(own_played_.size(), to));
    const auto play = [&](Match& match, std::size_t number) {
      return match.play_out(&own_, seed_of_playout(effort_.seed, from + number), to_the_end);
    };
    for (std::size_t number = from;
         const PlayedOut& played : players_.play(to - from, part, play)) {
      own_played_[number++] = played;
      actions_ += static_cast<double>(played.actions);
    }
  }

  void play(std::vector<std::size_t> field, std::size_t from, std::size_t to, bool to_the_end) {
    std::erase_if(field, [&](std::size_t candidate) { return is_own(candidate); });
    if (field.empty()) return;
    play_own(from, to, to_the_end, 0);
    const std::size_t each = to - from;
    const std::vector<PlayedOut> all =
        players_.play(field.size() * each, 1, [&](Match& match, std::size_t number) {
          return match.play_out(&candidates_[field[number / each]].choice,
                                seed_of_playout(effort_.seed, from + number % each), to_the_end);
        });
    for (std::size_t number = 0; number < all.size(); ++number) {
      const PlayedOut& own = own_played_[from + number % each];
      const PlayedOut& played = all[number];
      Tries& tries = tries_[field[number / each]];
      tries.leads.add(played.lead - own.lead);
      if (to_the_end)
        tries.scores.add(score_in(played) - score_in(own) -
                         slope_ * (played.early_luck - own.early_luck));
      actions_ += static_cast<double>(played.actions);
    }
  }

  Race::Scores play_heat(std::span<const std::size_t> field, std::size_t heat) {
    double shares_left = 0;
    for (const double share : std::span(for_heats).subspan(heat)) shares_left += share;
    const double battles = (effort_.battles - actions_ / whole_actions_) * for_heats.at(heat) /
                           shares_left / static_cast<double>(field.size() + 1);
    const bool to_the_end =
        is_short_ || (heat + 1 == for_heats.size() && battles >= fewest_whole_battles);
    const auto playouts = static_cast<std::size_t>(std::max(
        heat == 0 ? 2.0 : 0.0, to_the_end ? battles : battles * whole_actions_ / early_actions_));
    if (playouts > 0) play({field.begin(), field.end()}, played_, played_ + playouts, to_the_end);
    played_ += playouts;
    Race::Scores gains;
    for (const std::size_t candidate : field) gains.emplace_back(gain_of(candidate));
    return gains;
  }

  /// What a lead adds to the score, which can pass neither 0 nor 1. It is algebra alone, so that
  /// every machine agrees.
  [[nodiscard]] double worth_of(double lead) const {
    const double gain = slope_ * lead;
    const double room = (gain > 0 ? 1 - plain_.value : plain_.value) + 1e-3;
    return gain * room / std::sqrt(room * room + gain * gain);
  }

  [[nodiscard]] Estimate gain_of(std::size_t candidate) const {
    const Tries& tries = tries_[candidate];
    if (is_own(candidate)) return {};
    const Estimate believed{-candidates_[candidate].handicap, spread_of_choices};
    const Estimate lead =
        tries.leads.count > 0 ? blend(believed, tries.leads.mean(noise_of_a_playout)) : believed;
    const double foretold = worth_of(lead.value);
    const double evenness = 2 * plain_.error * std::sqrt(static_cast<double>(plain_count_));
    const double misjudged = has_luck_
                                 ? score_misjudged * evenness + share_misjudged * std::abs(foretold)
                                 : score_unforetold;
    const Estimate gain{
        foretold, std::sqrt(slope_ * lead.error * slope_ * lead.error + misjudged * misjudged)};
    if (tries.scores.count == 0) return gain;
    const Estimate seen = tries.scores.mean(1);
    // A gain that is far from the foretold one shows that a lead is no guide here.
    const double surprise = std::sqrt(std::max(
        0.0, (seen.value - foretold) * (seen.value - foretold) - 9 * seen.error * seen.error));
    return blend({foretold, std::max(gain.error, surprise)}, seen);
  }

  Players& players_;
  const std::vector<Proposal>& candidates_;
  RankingEffort effort_;
  Side side_;
  Choice own_;
  std::vector<Tries> tries_;
  std::vector<PlayedOut> own_played_;
  std::size_t plain_count_ = 0;
  std::size_t played_ = 0;  // By each that is still in the race.
  double actions_ = 0;
  double whole_actions_ = 1, early_actions_ = 1;  // In a playout.
  bool is_short_ = false;  // The battle ends about as soon as a short playout would.
  bool has_luck_ = false;
  Estimate plain_;
  double slope_ = 0;  // The score that a lead of one unit is worth.
};

}  // namespace

Ranking rank_choices(Players& players, const std::vector<Proposal>& candidates,
                     RankingEffort effort) {
  return Ranker(players, candidates, effort).rank();
}

}  // namespace sandtable::detail

// How good the advice is. These count points, and not time.

#include "experiments/advice/advice.hpp"

#include <cmath>

#include "new_game.hpp"
#include "random_battles.hpp"
#include "ratios.hpp"
#include "sandtable/sandtable.hpp"

namespace sandtable::bench {
namespace {

using detail::Players;

double score_from(const NewGame& at, const detail::Choice* first, std::int64_t battles,
                  Players& players) {
  players.go_to(at.game.now());
  return score(odds_from(players, first, battles, ~std::uint64_t{0}));
}

/// The next that is not one-sided once the tactics have played so many actions of it.
NewGame open_game(RandomBattles& source, System system, int actions, Players& players) {
  while (true) {
    const std::string toml = source.of_rivals();
    NewGame at(parse_study(toml, {fmt::format("seed={}",
                                              detail::stream_of(0, toml, "").label % 1'000'000)}),
               system);
    at.play_on(actions);
    while (!at.game.now().outcome && at.game.now().choosers.empty()) at.play_on(1);
    if (std::abs(score_from(at, nullptr, 400, players) - 0.5) <= 0.4) return at;
  }
}

detail::Ranking first_ranking(const NewGame& at, Players& players) {
  players.go_to(at.game.now());
  return advise(players, at.game.tags(), {}, {detail::first_advice, at.game.entries().size()})
      .ranking;
}

/// What side a gains over `combined` if it takes the first advice at every choice.
Figures gain_by_advice(System system) {
  const int games = system == System::d20 ? 40 : 400;
  RandomBattles source(RandomBattles::Use::judging, 5);
  Players players({});
  double sum = 0;
  double squares = 0;
  for (int number = 0; number < games; ++number) {
    NewGame at = open_game(source, system, 0, players);
    const double usual = score_from(at, nullptr, 2'000, players);
    while (!at.game.now().outcome) {
      const bool is_advised = at.game.now().to_act == Side::a && !at.game.now().choosers.empty();
      at.play(is_advised ? first_ranking(at, players).rows.front().choice
                         : at.game.match().own_choice());
    }
    const double gain = 100 * (score_from(at, nullptr, 1, players) - usual);
    sum += gain;
    squares += gain * gain;
  }
  return {{"mean_gain", sum / games},
          {"its_error", std::sqrt((squares - sum * sum / games) / (games - 1) / games)}};
}

/// The first advice's rows, against their scores in 10,000 whole battles each.
Figures truth_of_scores(System system) {
  constexpr int positions = 20;
  constexpr std::size_t rows = 5;
  RandomBattles source(RandomBattles::Use::judging, 6);
  Players players({});
  double within = 0;
  double squares = 0;
  for (int number = 0; number < positions; ++number) {
    const NewGame at =
        open_game(source, system, 3 * number / (system == System::d20 ? 1 : 4), players);
    const detail::Ranking ranking = first_ranking(at, players);
    for (std::size_t place = 0; place < rows; ++place) {
      const detail::Rated& row = ranking.rows[place * (ranking.rows.size() - 1) / (rows - 1)];
      const double of_a = score_from(at, &row.choice, 10'000, players);
      const double off = row.score.value - (at.game.now().to_act == Side::a ? of_a : 1 - of_a);
      within += std::abs(off) <= z_95 * row.score.error ? 1 : 0;
      squares += off * off;
    }
  }
  return {{"percent_within_interval", 100 * within / (positions * rows)},
          {"rms_points_off", 100 * std::sqrt(squares / (positions * rows))}};
}

}  // namespace

void register_advice() {
  for (const System system : {System::d20, System::us3d6}) {
    const std::string name = fmt::format("tactics/{}/", name_of(system));
    count(name + "advice_followed", [=] { return gain_by_advice(system); });
    count(name + "advice_scores", [=] { return truth_of_scores(system); });
  }
}

}  // namespace sandtable::bench

#include <algorithm>
#include <functional>

#include "experiments/advice/advice.hpp"
#include "experiments/advice/review.hpp"
#include "game/table.hpp"
#include "sandtable/experiments/run.hpp"

namespace sandtable::test {
namespace {

Advice advice_at(const KeptGame& game, int threads = 1, double battles = 400) {
  Players players({.threads = threads});
  players.go_to(game.now());
  return advise(players, game.tags(), {}, {battles, 1});
}

TEST_CASE("the advice has a row for every unit, deed and target, best first, on any threads") {
  for (int number = 0; number < 6; ++number) {
    CAPTURE(number);
    bench::NewGame at = random_game(number, number % 3 == 2 ? System::us3d6 : System::d20);
    at.play_on(number % 3 == 2 ? 0 : 14);
    Match& match = at.game.match();
    const std::vector<Rated> rows = advice_at(at.game).ranking.rows;
    CHECK(std::ranges::is_sorted(rows, std::greater(),
                                 [](const Rated& row) { return row.score.value; }));
    for (const Rated& row : rows) CHECK(match.foul_in(row.choice) == "");
    for (const int unit : at.game.now().choosers) {
      for (const Choice& choice : match.legal_choices(unit))
        REQUIRE(std::ranges::any_of(
            rows, [&](const Rated& row) { return row.choice.has_same_aim(choice); }));
    }
    const Rated best = advice_at(at.game, 3).ranking.rows.front();
    CHECK(best.choice == rows.front().choice);
    CHECK(best.score.value == rows.front().score.value);
  }
}

TEST_CASE("the advice gives a last blow its chance, and a wasted turn its cost") {
  // Side a loses unless it destroys the last enemy in this round.
  AtTheTable at({"rules.max_rounds=1", "rules.d20.damage.glancing=0",
                 "matchups=[{a='town', b='camp', first='a', map=['.....','.....','.....'], "
                 "a_at=['A3','E3'], b_at=['A1','E1'], a_destroys='orcs'}]"});
  REQUIRE(at.say("set a2 health 0; b2 health 0; b1 health 1").empty());
  const Advice advice = advice_at(at.game, 1, 20'000);
  const Rated& best = advice.ranking.rows.front();
  CHECK(best.choice.verb == Verb::attack);
  // Being diminished costs it 2 defense.
  CHECK(advice.turn.front().prospect.breaks == Near{0.65});
  CHECK(best.score.value > 0.62);
  CHECK(advice.ranking.rows.back().score.value < best.score.value - 0.2);
}

TEST_CASE("a game's odds at its start are those of a run") {
  for (const System system : {System::d20, System::us3d6}) {
    const AtTheTable at({"units.spears.attack=3", "armies.camp.units='orcs, bows'"}, system);
    Players players({});
    players.go_to(at.game.now());
    const Odds odds = odds_from(players, nullptr, 4'000, 1);
    const Odds run =
        run_study(at.game.study(), {.effort = {.trials = 4'000}}).systems.front().odds.front();
    CHECK(score(odds) ==
          Near{score(run), 4 * std::sqrt(score_variance(odds) + score_variance(run))});
  }
}

TEST_CASE("the mean of the odds over an action's dice is the odds before them") {
  constexpr int throws = 400;
  constexpr int battles = 4;
  int cases = 0;
  for (int number = 0; cases < 6; ++number) {
    CAPTURE(number);
    bench::NewGame at = random_game(number, cases % 3 == 2 ? System::us3d6 : System::d20);
    at.play_on(at.game.system() == System::d20 ? 40 : 0);
    const auto has_dice = [&] {
      const Verb verb = at.game.match().own_choice().verb;
      return at.game.system() == System::d20 ? is_aimed(verb) : verb == Verb::fight;
    };
    while (!at.game.now().outcome && !has_dice()) at.play_on(1);
    if (at.game.now().outcome) continue;
    const Choice choice = at.game.match().own_choice();
    Players players({});
    players.go_to(at.game.now());
    const Odds before = odds_from(players, &choice, std::int64_t{throws} * battles, 1);
    if (std::abs(score(before) - 0.5) > 0.4) continue;
    ++cases;
    TrialDice<ScalarLanes> dice(stream_of(1, "odds", ""), 0);
    const Caller caller = [&](const CalledRoll& roll) {
      int total = 0;
      for (int die = 0; die < roll.count; ++die) total += dice.roll_die(roll.sides);
      return CalledTotal{total};
    };
    double sum = 0;
    double squares = 0;
    for (std::uint64_t count = 0; count < throws; ++count) {
      players.go_to(at.game.match().after(choice, caller, nullptr));
      const double after = score(odds_from(players, nullptr, battles, 2 + count));
      sum += after;
      squares += after * after;
    }
    const double variance = (squares - sum * sum / throws) / throws / throws;
    CHECK(sum / throws == Near{score(before), 3.5 * std::sqrt(variance + score_variance(before))});
  }
}

TEST_CASE("a review finds the blunders, and what they took off the odds") {
  AtTheTable at({"armies.town.units='2 x bows'", "units.bows.damage=6"});
  for (const char* words : {"a1 move to C3", "a2 move to D1"}) REQUIRE(at.say(words).empty());
  at.play_on(200);
  Players players({});
  const Review review = review_game(at.game, players, {600, 1});
  REQUIRE(!review.mistakes.empty());
  CHECK(review.mistakes.front().step <= 2);
  CHECK(review.mistakes.front().better.verb == Verb::shoot);
  CHECK(review.steps[1].play.value < -0.05);
  CHECK(review.steps[2].play.value < -0.05);
  CHECK(review.steps[1].play.value + review.steps[2].play.value ==
        Near{review.steps[3].before.value - review.steps[1].before.value, 0.2});
  CHECK(review.last.value ==
        score_for(Side::a, at.game.now().outcome.value_or(Outcome::stalemate)));
}

}  // namespace
}  // namespace sandtable::test

#include "commands/command.hpp"
#include "commands/game_input.hpp"
#include "platform/stopwatch.hpp"
#include "report/answers/game/advice_reports.hpp"

namespace sandtable::detail::commands {
namespace {

constexpr Flag review_trials{"trials", "N",
                             "the work to spend on each action, in battles (default 1,000)"};

Answer review(Call& call) {
  GameInput input(call);
  if (input.is_new())
    throw InputError(
        "this is a study, and only a game can be reviewed; the command game begins one");
  const Machine machine = call.begin_work();
  const Stopwatch stopwatch;
  KeptGame game = input.set_up(machine);
  input.follow(game, KeptGame::Rolling::waits);
  if (game.entries().size() < (game.wanted_roll() ? 3U : 2U))
    throw InputError("nobody has acted yet, so there is nothing to review");
  Players players(machine);
  const RankingEffort effort = effort_for(call.arguments(), game, 1'000);
  Answer answer = review_answer(game, review_game(game, players, effort), effort);
  answer.work = {.seconds = stopwatch.seconds(), .threads = players.threads()};
  return answer;
}

}  // namespace

Command review_command() {
  return {"review",
          "GAME",
          "Where was this game won, and was it dice or play?",
          "It gives the odds after each action, and the choices that cost most.",
          "sandtable review tonight.game.toml",
          {upto_flag, review_trials, flags::seed, flags::threads},
          Product::reports,
          {"report.html", "review.csv", "review_mistakes.csv", "review_shares.csv"},
          review};
}

}  // namespace sandtable::detail::commands

#include "base/contains.hpp"
#include "commands/command.hpp"
#include "commands/game_input.hpp"
#include "platform/stopwatch.hpp"
#include "report/answers/game/advice_reports.hpp"
#include "report/answers/game/game_words.hpp"

namespace sandtable::detail::commands {
namespace {

constexpr Flag advice_trials{"trials", "N", "the work to spend, in battles (default 20,000)"};

Answer give_advice(Call& call) {
  GameInput input(call);
  const Machine machine = call.begin_work();
  const Stopwatch stopwatch;
  KeptGame game = input.set_up(machine);
  input.follow(game, KeptGame::Rolling::rolls);
  if (game.wanted_roll())
    throw InputError(fmt::format("the game waits for a roll, in action {}", game.entries().size()));
  if (game.now().outcome) throw InputError(state_of(game) + ", so there is nothing to advise");
  if (input.is_new() && !game.entries().front().dice.empty())
    call.note("effects call for dice as the turn begins, and those are rolled from the seed");

  std::optional<int> unit;
  if (const std::optional<std::string> tag = call.arguments().value(unit_flag))
    unit = game.tags().at(*tag);
  if (unit && !contains(game.now().choosers, *unit))
    throw InputError(name_in(*unit, game) + " cannot act now");
  Players players(machine);
  players.go_to(game.now());
  const RankingEffort effort = effort_for(call.arguments(), game, 10 * first_advice);
  Answer answer = advice_answer(game, advise(players, game.tags(), unit, effort), effort);
  answer.work = {.seconds = stopwatch.seconds(), .threads = players.threads()};
  return answer;
}

}  // namespace

Command advise_command() {
  return {
      "advise",
      "STUDY",
      "What should the side to act do in this battle?",
      "The study may have a position, or be a game. The system is the study's first, unless told.",
      "sandtable advise round-3.toml\n"
      "sandtable advise tonight.game.toml --unit a2",
      {battle_flag, unit_flag, upto_flag, advice_trials, flags::system, flags::seed, flags::play,
       flags::set, flags::threads},
      Product::reports,
      {"advice.csv", "best_turn.csv"},
      give_advice};
}

}  // namespace sandtable::detail::commands

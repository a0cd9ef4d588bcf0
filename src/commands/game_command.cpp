#include <algorithm>
#include <array>

#include "base/contains.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "commands/command.hpp"
#include "commands/game_input.hpp"
#include "report/answers/game/game_reports.hpp"
#include "report/answers/game/game_words.hpp"
#include "report/model/wording.hpp"
#include "study/contenders.hpp"

namespace sandtable::detail::commands {
namespace {

constexpr Flag do_flag{"do", "ACTION",
                       R"(such as "a1 attack b2 from C4", "end", "set b2 health 9" or "engine")",
                       true};
constexpr Flag dice_flag{"dice", "ROLLS",
                         R"(for the action that waits: "14", or a result such as "hit")"};
constexpr Flag roll_flag{"roll", "", "roll whatever dice are not given"};
constexpr Flag engine_flag{
    "engine", "SIDE", "a, b or both: the engine then plays for as long as it is that side's turn"};
constexpr Flag strong_flag{"strong", "", "the engine looks ahead"};
constexpr Flag undo_flag{"undo", "", "first take back the last action"};
constexpr Flag at_flag{"at", "TILE", "with --unit, weigh its blows from there"};
constexpr Flag odds_flag{"odds", "N",
                         "battles for the odds from here (default 1,000), or 0 for none"};
constexpr Flag save_game{"save", "FILE",
                         "write the game there; without it, a game's own file is kept up"};

class GameMaster {
 public:
  GameMaster(const Arguments& arguments, KeptGame& game, Players& players)
      : arguments_(arguments),
        game_(game),
        players_(players),
        rolling_(arguments.has(roll_flag) ? KeptGame::Rolling::rolls : KeptGame::Rolling::waits) {}

  [[nodiscard]] KeptGame::Rolling rolling() const { return rolling_; }

  void carry_out_flags() {
    const std::optional<std::string> dice = arguments_.value(dice_flag);
    if (dice || (game_.wanted_roll() && arguments_.has(roll_flag)))
      blame(dice_flag, fmt::format("action {}", game_.entries().size()),
            [&] { game_.roll(split(dice.value_or(""), " \t,"), rolling_); });
    for (const std::string& words : arguments_.values(do_flag))
      blame(do_flag, in_quotes(words), [&] {
        game_.play(
            fold(words) == "engine" ? Entry{engines_choice()} : parse_entry(words, game_.tags()),
            rolling_);
      });
    const BySide<bool> plays = sides_of_the_engine();
    // A 3d6 round is fought once a person says so.
    while (!game_.now().outcome && !game_.wanted_roll() &&
           (game_.now().choosers.empty() ? plays[Side::a] && plays[Side::b]
                                         : plays[game_.now().to_act]))
      game_.play({engines_choice()}, rolling_);
  }

  [[nodiscard]] std::optional<std::vector<LegalChoice>> offers() const {
    std::optional<Tile> at;
    arguments_.read(at_flag, [&](Reader& field) { field.tile(at_flag.name, at); });
    const std::optional<std::string> tag = arguments_.value(unit_flag);
    if (at && !tag) throw InputError(arguments_.worded("--at goes with --unit"));
    if (!tag) return std::nullopt;
    const int unit = game_.tags().at(*tag);
    std::vector<LegalChoice> offers;
    for (Choice& choice :
         game_.wanted_roll() ? std::vector<Choice>() : game_.match().legal_choices(unit)) {
      // The nearest tiles come first.
      const auto is_weighed = [&](const LegalChoice& other) {
        return other.prospect && other.choice.has_same_aim(choice);
      };
      const bool weighs = is_aimed(choice.verb) && (at ? end_of(choice, game_) == at
                                                       : std::ranges::none_of(offers, is_weighed));
      const std::optional<Prospect> prospect =
          weighs ? std::optional(prospect_of(game_.match(), choice, game_.tags())) : std::nullopt;
      offers.push_back({std::move(choice), prospect});
    }
    return offers;
  }

 private:
  void blame(const Flag& flag, const std::string& what, const std::function<void()>& act) const {
    try {
      act();
    } catch (const InputError& error) {
      throw InputError(
          {Problem{arguments_.name_of(flag), 0, what + ": " + error.problems().front().message}});
    }
  }

  [[nodiscard]] BySide<bool> sides_of_the_engine() const {
    const std::string word = fold(arguments_.value(engine_flag).value_or(""));
    if (arguments_.has(engine_flag) && !contains(words("a", "b", "both"), word))
      throw InputError(arguments_.worded("--engine takes a, b or both"));
    return {{word == "a" || word == "both", word == "b" || word == "both"}};
  }

  Choice engines_choice() {
    constexpr double battles_for_a_choice = 150;
    if (game_.now().outcome) throw InputError("the battle is over");
    Choice own = game_.wanted_roll() ? Choice() : game_.match().own_choice();
    if (!own.unit || (!arguments_.has(strong_flag) &&
                      !forces_in(game_.study(), game_.matchup())[game_.now().to_act].looks_ahead(
                          game_.unit(*own.unit))))
      return own;
    const Stage unforeseen(players_.progress(), Stage::unforeseen);
    players_.go_to(game_.now());
    return quick_choice(players_, {battles_for_a_choice, game_.entries().size()});
  }

  const Arguments& arguments_;
  KeptGame& game_;
  Players& players_;
  KeptGame::Rolling rolling_;
};

/// Empty if nothing is to be written.
std::optional<std::string> file_to_write(Call& call, bool is_new) {
  const Arguments& arguments = call.arguments();
  for (const Flag& flag : {flags::set, flags::seed, flags::play, flags::system}) {
    if (!is_new && arguments.has(flag))
      throw InputError(arguments.worded(dashed(flag) + " is for a game that has yet to begin"));
  }
  const bool changes =
      std::ranges::any_of(std::array{do_flag, dice_flag, roll_flag, engine_flag, undo_flag},
                          [&](const Flag& flag) { return arguments.has(flag); });
  const std::optional<std::string> named = arguments.value(save_game);
  const bool is_its_own =
      !is_new &&
      (named ? call.files().has(*named) && call.files().identity_of(*named) ==
                                               call.files().identity_of(call.operands().front())
             : changes);
  if (!named && !is_its_own) {
    if (is_new)
      call.note(arguments.worded("this game is not kept; give --save=FILE to go on with it"));
    return std::nullopt;
  }
  std::string file = named.value_or(call.operands().front());
  call.outline().files.push_back(
      {file, is_its_own ? Outline::Replaces::its_input : Outline::Replaces::nothing});
  if (is_its_own) call.outline().kept_up = file;
  return file;
}

std::optional<Odds> odds_now(const Arguments& arguments, const KeptGame& game, Players& players) {
  const int battles = arguments.number<int>(odds_flag, {0, limits::search_budget}).value_or(1'000);
  const Choice& last = game.entries().back().choice;
  const bool waits = game.wanted_roll().has_value();
  if (battles == 0 || (waits && (last.verb == Verb::begin || last.verb == Verb::set)))
    return std::nullopt;
  players.go_to(game.now());
  return odds_from(players, waits ? &last : nullptr, battles,
                   static_cast<std::uint64_t>(game.study().seed));
}

Answer keep_game(Call& call) {
  const Arguments& arguments = call.arguments();
  GameInput input(call);
  const std::optional<std::string> file = file_to_write(call, input.is_new());
  const Machine machine = call.begin_work();
  KeptGame game = input.set_up(machine);
  Chronicle chronicle;
  game.on_entry = [&](std::size_t number, const KeptGame::Played& played) {
    chronicle.hear(game, number, played);
  };
  Players players(machine);
  GameMaster master(arguments, game, players);
  input.follow(game, master.rolling());
  if (arguments.has(undo_flag) && game.entries().size() == 1)
    throw InputError("nobody has acted yet, so there is nothing to take back");
  if (arguments.has(undo_flag)) game.keep_first(game.entries().size() - 1);

  const std::size_t told = game.entries().size() - (game.wanted_roll() || input.is_new() ? 1 : 0);
  master.carry_out_flags();
  Answer answer = game_answer(game, chronicle,
                              {std::min(told, game.entries().size() - 1),
                               odds_now(arguments, game, players), master.offers()});
  if (file) answer.files.push_back({*file, input.file().text_with(game)});
  if (arguments.has(save_game))
    add_line(answer.summary, Tone::plain, "Saved the game to {}.", file.value_or(""));
  return answer;
}

}  // namespace

Command game_command() {
  return {
      "game",
      "STUDY",
      "Keep a battle as it is played, one action and one roll at a time.",
      "Given a study, it begins a game. Given a game, it goes on with it, and keeps its file up.",
      "sandtable game tonight.toml --save tonight.game.toml\n"
      "sandtable game tonight.game.toml --do \"a1 attack b2 from C4\"\n"
      "sandtable game tonight.game.toml --dice 14\n"
      "sandtable game tonight.game.toml --do end --engine b --roll",
      {do_flag, dice_flag, roll_flag, engine_flag, strong_flag, undo_flag, upto_flag, unit_flag,
       at_flag, odds_flag, save_game, battle_flag, flags::system, flags::seed, flags::play,
       flags::set, flags::threads},
      Product::summary,
      {"actions.csv", "choices.csv", "forces.csv", "happenings.csv", "results.csv", "turn.csv"},
      keep_game};
}

}  // namespace sandtable::detail::commands

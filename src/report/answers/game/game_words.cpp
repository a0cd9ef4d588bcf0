#include "report/answers/game/game_words.hpp"

#include "base/text.hpp"
#include "report/model/wording.hpp"
#include "study/contenders.hpp"

namespace sandtable::detail {

std::string name_in(Side side, const KeptGame& game) {
  return side_name(game.study(), game.matchup(), side);
}

std::string name_in(int unit, const KeptGame& game) {
  return game.tags()[unit] + ' ' + game.unit(unit).name;
}

std::string telling_of(const Choice& choice, const KeptGame& game) {
  if (choice.verb == Verb::begin) return "The battle begins";
  if (choice.verb == Verb::end) return "The turn is ended";
  if (choice.verb == Verb::fight) return "The round is fought";
  if (!choice.unit) return "By hand: " + choice.text;
  std::string verb(name_of(choice.verb));
  verb.insert(std::min(verb.find(' '), verb.size()), "s");
  std::string text = name_in(*choice.unit, game) + ' ' + verb;
  if (!choice.text.empty()) text += ' ' + choice.text;
  if (choice.target)
    text += (choice.verb == Verb::use ? " on " : " ") + name_in(*choice.target, game);
  if (choice.thing) text += ' ' + grid::name_of_tile(*choice.thing);
  if (choice.to)
    text += (is_aimed(choice.verb) ? " from " : " to ") + grid::name_of_tile(*choice.to);
  if (choice.facing) text += fmt::format(", facing {}", name_of(*choice.facing));
  for (const int helper : choice.helpers) text += " with " + name_in(helper, game);
  return choice.is_overruled ? text + ", by the game master's leave" : text;
}

std::string telling_of(const Prospect& prospect, const KeptGame& game) {
  constexpr double worth_a_word = 0.05;
  const bool breaks = facts_of(game.system()).has_tiles;
  std::vector<std::string> facts;
  if (prospect.breaks >= worth_a_word)
    facts.push_back(fmt::format("{} them {} of the time", breaks ? "breaks" : "destroys",
                                percent(prospect.breaks, 0)));
  std::vector<std::string> means;
  if (prospect.dealt >= worth_a_word) means.push_back(fmt::format("deals {:.1f}", prospect.dealt));
  if (prospect.healed >= worth_a_word)
    means.push_back(fmt::format("heals {:.1f}", prospect.healed));
  if (prospect.taken >= worth_a_word) means.push_back(fmt::format("takes {:.1f}", prospect.taken));
  if (!means.empty()) facts.push_back(in_words(means) + " on average");
  if (prospect.falls >= worth_a_word)
    facts.push_back(fmt::format("falls itself {} of the time", percent(prospect.falls, 0)));
  return join(facts, ", ");
}

std::string state_of(const KeptGame& game) {
  const Moment& now = game.now();
  if (!now.outcome && now.choosers.empty())
    return fmt::format("Round {} is ready to be fought", now.round);
  if (!now.outcome)
    return fmt::format("Round {}: {} is to act", now.round, name_in(now.to_act, game));
  for (const Side side : every<Side>()) {
    if (now.outcome == win_for(side))
      return fmt::format("{} has won, in round {}", name_in(side, game), now.round);
  }
  return fmt::format("Nobody has won, after {}", count_of(now.round, "round"));
}

std::optional<Tile> end_of(const Choice& choice, const KeptGame& game) {
  const auto* const on_grid = std::get_if<grid::BattleState>(&game.now().state);
  if (on_grid == nullptr || !choice.unit) return std::nullopt;
  return choice.to.value_or(on_grid->units[static_cast<std::size_t>(*choice.unit)].tile);
}

void add_choice(const Choice& choice, const KeptGame& game, Table& table) {
  const std::optional<Tile> to = end_of(choice, game);
  std::string target = choice.thing ? grid::name_of_tile(*choice.thing) : "";
  if (choice.target) target = game.tags()[*choice.target];
  table.add(
      {choice.unit ? game.tags()[*choice.unit] : "",
       fmt::format("{}{}{}", name_of(choice.verb), choice.text.empty() ? "" : " ", choice.text),
       to ? grid::name_of_tile(*to) : "", target});
}

}  // namespace sandtable::detail

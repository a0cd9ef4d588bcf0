#include "base/text.hpp"
#include "battle/position_survey.hpp"
#include "commands/command.hpp"
#include "commands/matchup_flags.hpp"
#include "report/answers/card_reports.hpp"
#include "study/contenders.hpp"

namespace sandtable::detail::commands {
namespace {

constexpr Flag cards_of_army{"army", "NAME", "a card for each of its units, copies too"};
constexpr Flag cards_of_battle{"matchup", "NAME",
                               "the same for both armies of a battle, with their tags"};

std::vector<Card> cards_asked_for(const Study& study, const Arguments& arguments) {
  if (arguments.has(cards_of_army) && arguments.has(cards_of_battle))
    throw InputError(arguments.worded("cards takes --army or --matchup, and not both"));
  std::vector<Card> cards;
  if (const std::optional<std::string> name = arguments.value(cards_of_army)) {
    const std::optional<std::size_t> army = index_of(*name, study.armies);
    if (!army)
      throw InputError("the study has no army " + in_quotes(*name) +
                       Problems().suggest(*name, listed_names(study.armies)));
    for (const std::size_t unit : study.armies[*army].units)
      cards.push_back({&study.units[unit], std::to_string(cards.size() + 1)});
  } else if (const std::optional<std::string> battle = arguments.value(cards_of_battle)) {
    const BySide<Force> forces = forces_in(study, battle_named(study, battle, arguments));
    for (const Side side : every<Side>()) {
      for (std::size_t listed = 0; const Unit* unit : forces[side].units)
        cards.push_back({unit, tag_of(side, listed++)});
    }
  } else {
    for (const Unit& unit : study.units) cards.push_back({&unit});
  }
  if (cards.empty()) throw InputError("the study has no unit");
  return cards;
}

Answer print_cards(Call& call) {
  const Study study = call.resolve(call.draft(call.operand()), call.arguments().has(cards_of_battle)
                                                                   ? Pairing::all_if_none
                                                                   : Pairing::as_listed);
  return cards_answer(study, cards_asked_for(study, call.arguments()));
}

}  // namespace

Command cards_command() {
  return {"cards",
          "STUDY",
          "Unit cards to print: stats, price, traits in plain words, and a health track.",
          "Without a flag, there is one for each of the study's units.",
          "sandtable cards roster.csv\n"
          "sandtable cards study.toml --army party",
          {cards_of_army, cards_of_battle, flags::system, flags::set},
          Product::summary_and_page,
          {"cards.html"},
          print_cards,
          "print them"};
}

}  // namespace sandtable::detail::commands

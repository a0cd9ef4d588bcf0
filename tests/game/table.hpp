#pragma once

#include <string>
#include <vector>

#include <fmt/format.h>

#include "base/text.hpp"
#include "new_game.hpp"
#include "random_battles.hpp"
#include "report/answers/game/game_reports.hpp"
#include "support/support.hpp"

namespace sandtable::test {

/// Two spears on C4 and A5 face two orcs on C2 and E1, and side a acts first. A blow at +2 against
/// 12 does 3 to 15 health.
inline const std::string skirmish = R"(
units = {spears = {}, orcs = {}, bows = {type = "ranged", ranged = "longbow"}}
armies = {town.units = "2 x spears", camp.units = "2 x orcs"}
matchups = [{a = "town", b = "camp", first = "a", volleys = 0, map = [".....", ".....", ".....", ".....", "....."], a_at = ["C4", "A5"], b_at = ["C2", "E1"]}]
)";

/// A game whose dice are typed.
struct AtTheTable : bench::NewGame {
  explicit AtTheTable(const std::vector<std::string>& settings = {}, System system = System::d20)
      : NewGame(parse_study(skirmish, settings), system) {}

  /// The error, or else the roll that is wanted, or else nothing.
  std::string say(std::string_view words) {
    const std::string error = error_of([&] { game.play(parse_entry(words, game.tags())); });
    return error != "no error" ? error : wanted();
  }
  std::string roll(std::string_view dice) {
    const std::string error = error_of([&] { game.roll(split(dice, " ")); });
    return error != "no error" ? error : wanted();
  }
  [[nodiscard]] std::string wanted() const {
    const std::optional<CalledRoll>& roll = game.wanted_roll();
    return roll ? dice_of(*roll) + " for " + purpose_of(*roll, game.tags()) : "";
  }
  [[nodiscard]] std::string of(std::string_view tag, std::string_view column) const {
    return forces_table(game).at(static_cast<std::size_t>(game.tags().at(tag)), column).text();
  }
};

/// Battles with traits and terrain. Every third has powers, chances and house rules too.
inline bench::NewGame random_game(int number, System system) {
  std::vector<std::string> settings{fmt::format("seed={}", number), "rules.max_rounds=12"};
  if (number % 3 == 0)
    settings.insert(settings.end(), {"rules.qualities=['dragonfire', 'priest', 'ward_save', "
                                     "'stunning', 'smite', 'disciplined', 'rally']",
                                     "rules.d20.battle.rolls_initiative=true"});
  return {parse_study(bench::RandomBattles(bench::RandomBattles::Use::judging,
                                           static_cast<unsigned>(number))
                          .of_rivals(),
                      settings),
          system};
}

}  // namespace sandtable::test

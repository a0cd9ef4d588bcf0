#pragma once

#include <fmt/format.h>

#include "base/text.hpp"
#include "rules/d20/fight.hpp"
#include "support/support.hpp"

namespace sandtable::test {

struct Setup {
  std::string a;
  std::string b;
  int distance = 1;
  int rounds = 1;
  std::vector<std::string> settings;
};

/// Plays a duel in which a leads. Once the script runs out, every attack rolls 1 every morale
/// check 20, and every other die 1.
inline d20::Fight scripted(Setup setup, const std::vector<D20Faces<int>>& script = {},
                           const std::vector<int>& other_dice = {}) {
  setup.settings.push_back(fmt::format("rules.max_rounds={}", setup.rounds));
  const Rules rules = rules_with(setup.settings);
  Terms terms = default_terms(rules);
  terms.distance = setup.distance;
  std::size_t next = 0;
  std::size_t next_die = 0;
  return fight(
      d20::make_duel(rules, unit(setup.a, rules), unit(setup.b, rules), terms), Side::a,
      [&] {
        return next < script.size() ? script[next++] : D20Faces<int>{1, 20, 1};
      },
      [&](int sides) {
        return sides != d20_outcomes && next_die < other_dice.size() ? other_dice[next_die++] : 1;
      });
}

inline d20::Exchange blow_number(std::size_t number, const d20::Fight& fight) {
  std::vector<d20::Exchange> blows;
  for (const d20::Event& event : fight.events) {
    if (const auto* blow = std::get_if<d20::Exchange>(&event)) blows.push_back(*blow);
  }
  return blows.at(number);
}

/// Who did what, such as "a advance 8, b shot".
inline std::string story_of(const d20::Fight& fight) {
  constexpr auto moves =
      words("advance", "run", "reload", "brace", "hold", "pinned", "back", "recover");
  constexpr auto attacks = words("", "shot", "melee", "retaliation");
  std::vector<std::string> story;
  for (const d20::Event& event : fight.events) {
    if (const auto* move = std::get_if<d20::Move>(&event)) {
      story.push_back(fmt::format("{} {}{}", name_of(move->side),
                                  moves[static_cast<std::size_t>(move->kind)],
                                  move->tiles > 0 ? fmt::format(" {}", move->tiles) : ""));
    } else if (const auto* tick = std::get_if<d20::TickRecord>(&event)) {
      if (tick->begins_turn || tick->health != tick->health_before)
        story.push_back(fmt::format("{} health {}", name_of(tick->side), tick->health));
    } else {
      const d20::TurnState& at = std::get<d20::Exchange>(event).turn;
      story.push_back(
          fmt::format("{} {}", name_of(at.striker()), attacks[static_cast<std::size_t>(at.due)]));
    }
  }
  return join(story, ", ");
}

}  // namespace sandtable::test

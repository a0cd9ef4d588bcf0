#include "rules/effects/grammar.hpp"

#include <fmt/format.h>

#include "base/assert.hpp"
#include "base/contains.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "sandtable/base/decimal.hpp"

namespace sandtable {
namespace {

std::string what_it_does(const Effect& effect) {
  const std::string_view word = name_of(effect.kind);
  switch (detail::grammar_of(effect.kind).takes) {
    using enum detail::EffectGrammar::Takes;
    case nothing:
      return std::string(word);
    case bonus:
      if (effect.dice != no_dice)
        return fmt::format("+{} {}",
                           to_string({effect.dice.count, effect.dice.sides, effect.amount}), word);
      return fmt::format("{:+} {}", effect.amount, word);
    case amount:
      if (effect.dice != no_dice)
        return fmt::format("{} {}", word,
                           to_string({effect.dice.count, effect.dice.sides, effect.amount}));
      return fmt::format("{} {}", word, effect.amount);
    case modifier:
      return effect.amount == 0 ? std::string(word)
                                : fmt::format("{} at {:+}", word, effect.amount);
    case name:
      return fmt::format("{} {}", word, effect.quality);
  }
  SANDTABLE_UNREACHABLE();
}

std::string whom_it_reaches(const Aura& aura) {
  if (aura.shape >= Aura::Shape::cone)
    return fmt::format("{} of {}: ", name_of(aura.shape), aura.tiles);
  if (aura.shape == Aura::Shape::round)
    return fmt::format("{} within {}: ", name_of(aura.whom), aura.tiles);
  return fmt::format("one {} within {}{}: ", aura.whom == Aura::Whom::allies ? "ally" : "enemy",
                     aura.tiles,
                     aura.spread > 0 ? fmt::format(" and all within {}", aura.spread) : "");
}

std::string limit_of(const Effect& effect) {
  if (effect.every) return " every " + detail::count_of(*effect.every, "round");
  if (!effect.times) return "";
  if (effect.is_late) return " after " + detail::count_of(*effect.times, "time");
  return effect.times == 1 ? " once" : fmt::format(" {} times", *effect.times);
}

}  // namespace

std::string to_string(Chance chance) {
  return chance.sides == Chance().sides ? fmt::format("{}%", chance.faces)
                                        : fmt::format("{}/{}", chance.faces, chance.sides);
}

std::string to_string(const Effect& effect) {
  std::string text = effect.aura ? whom_it_reaches(*effect.aura) : "";
  if (effect.for_enemy) text += "enemy ";
  text += what_it_does(effect);
  if (effect.turns)
    text += effect.turns == 0 ? " until its next turn"
                              : " for " + detail::count_of(*effect.turns, "turn");
  if (effect.trigger != Trigger::none) text += fmt::format(" {}", name_of(effect.trigger));
  for (const auto& [kind, words, tiles] : effect.conditions)
    text += fmt::format(" {} {}", name_of(kind),
                        words.empty() ? std::to_string(tiles) : detail::join(words, " or "));
  if (effect.needs_failed_morale)
    text += effect.is_halved_on_a_pass ? " halved by a morale check" : " on a failed morale check";
  if (effect.morale_modifier != 0) text += fmt::format(" at {:+}", effect.morale_modifier);
  if (!effect.chance.is_certain()) text += fmt::format(" {} of the time", to_string(effect.chance));
  return text + limit_of(effect);
}

int detail::tiles_moved_in(std::string_view word) {
  if (word == moved_word) return 1;
  if (!word.starts_with(std::string(moved_word) + '_')) return 0;
  const std::optional<Decimal> tiles = Decimal::parse(word.substr(moved_word.size() + 1));
  return tiles && *tiles >= 1 && *tiles <= limits::moved ? static_cast<int>(tiles->floor()) : 0;
}

std::vector<std::string> detail::undeclared_settings(const Effect& effect,
                                                     const std::vector<std::string>& declared) {
  std::vector<std::string> settings;
  for (const auto& [kind, words, tiles] : effect.conditions) {
    if (kind != EffectCondition::Kind::fought_in) continue;
    for (const std::string& word : words) {
      if (!contains(Words<State>::list, word) && !contains(declared, word) &&
          !contains(settings, word))
        settings.push_back(word);
    }
  }
  return settings;
}

}  // namespace sandtable

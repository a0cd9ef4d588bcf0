#include "rules/effects/grammar.hpp"

#include <fmt/format.h>

#include "base/assert.hpp"
#include "base/contains.hpp"
#include "base/text.hpp"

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
      return fmt::format("{} {}", word, effect.amount);
    case name:
      return fmt::format("{} {}", word, effect.quality);
  }
  SANDTABLE_UNREACHABLE();
}

}  // namespace

std::string to_string(const Effect& effect) {
  std::string text;
  if (effect.aura)
    text += fmt::format("{} within {}: ", effect.aura->is_for_enemies ? "enemies" : "allies",
                        effect.aura->tiles);
  if (effect.for_enemy) text += "enemy ";
  text += what_it_does(effect);
  if (effect.turns)
    text += fmt::format(" for {} turn{}", *effect.turns, effect.turns == 1 ? "" : "s");
  for (const EffectCondition& condition : effect.conditions)
    text += fmt::format(" {} {}", name_of(condition.kind), detail::join(condition.any_of, " or "));
  if (effect.percent < 100) text += fmt::format(" {}% of the time", effect.percent);
  if (effect.times) text += effect.times == 1 ? " once" : fmt::format(" {} times", *effect.times);
  if (effect.every)
    text += fmt::format(" every {} round{}", *effect.every, effect.every == 1 ? "" : "s");
  return text;
}

std::vector<std::string> detail::undeclared_settings(const Effect& effect,
                                                     const std::vector<std::string>& declared) {
  std::vector<std::string> settings;
  for (const auto& [kind, words] : effect.conditions) {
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

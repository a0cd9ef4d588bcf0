#include "report/model/plain_words.hpp"

#include <fmt/format.h>

#include "base/assert.hpp"
#include "base/text.hpp"
#include "rules/effects/grammar.hpp"

namespace sandtable::detail {
namespace {

/// {0} is the amount or the dice, and {1} the quality. Empty if the phrase is plain as it is.
std::string_view plain_deed(EffectKind kind) {
  switch (kind) {
    using enum EffectKind;
    case advantage:
      return "attacks with the better of two dice";
    case disadvantage:
      return "attacks with the worse of two dice";
    case morale_advantage:
      return "checks morale with the better of two dice";
    case morale_disadvantage:
      return "checks morale with the worse of two dice";
    case reduction:
      return "takes {0} less damage";
    case pierces:
      return "ignores {0} of the target's damage reduction";
    case extra_attack:
      return "attacks one more time";
    case inflicts:
      return "a hit that wounds leaves the target {1}";
    case gains:
      return "becomes {1}";
    case ignores:
      return "is not affected by {1}";
    case regains:
      return "can use {1} again";
    case drains:
      return "heals {0} with each hit that wounds";
    case drains_half:
      return "heals half the damage of each hit";
    case drains_all:
      return "heals all the damage of each hit";
    case crumbles:
      return "loses {0} health where another would break";
    case bleeds:
      return "loses {0} health";
    case suffers:
      return "takes {0} damage";
    case splashes:
      return "its attack also strikes friend and foe within {0} of the target";
    case out_of_reach:
      return "no melee can be begun with it";
    case natural_20_from:
      return "a roll of {0} or more counts as a natural 20";
    case takes_a_blow:
      return "takes a blow from it, and does not strike back";
    case is_shielded:
      return "has blows taken for it by this unit";
    default:
      return "";
  }
}

}  // namespace

std::string plain_words(const Effect& effect) {
  std::string text = to_string(effect);
  if (const std::string_view plain = plain_deed(effect.kind); !plain.empty()) {
    const std::string deed = to_string(Effect{.kind = effect.kind,
                                              .amount = effect.amount,
                                              .dice = effect.dice,
                                              .quality = effect.quality});
    const std::string amount =
        effect.dice != no_dice
            ? to_string(Dice{effect.dice.count, effect.dice.sides, effect.amount})
            : std::to_string(effect.amount);
    text.replace(text.find(deed), deed.size(),
                 fmt::format(fmt::runtime(plain), amount, effect.quality));
  }
  if (effect.for_enemy) {
    const bool is_a_bonus = grammar_of(effect.kind).takes == EffectGrammar::Takes::bonus;
    text.replace(text.find("enemy "), std::string_view("enemy").size(),
                 is_a_bonus ? "its enemy has" : "its enemy");
  }
  if (effect.kind == EffectKind::roll)
    text = "in 3d6, " + replace_all(text, " roll", " to the roll");
  const bool is_each_turn = occasion_of(effect) == Occasion::begins_turn;
  return (is_each_turn ? "as its turn begins, " : "") + replace_all(text, "_", " ");
}

std::string plain_words(Behaviour behaviour, const Rules& rules) {
  const D20Combat& combat = rules.d20.combat;
  switch (behaviour) {
    case Behaviour::charge:
      return fmt::format(
          "if it moves and then attacks in melee, {:+} attack{}, and {:+} defense until its next "
          "turn",
          combat.charge.attack, combat.charge_gives_advantage ? " and the better of two dice" : "",
          combat.charge.defense);
    case Behaviour::brace:
      return fmt::format(
          "may spend its turn for {:+} defense{}", combat.brace.defense,
          combat.brace_gives_advantage
              ? ", and the better of two dice as it retaliates against cavalry or a charge"
              : "");
    case Behaviour::fearless:
      return "never checks morale";
    case Behaviour::siege_attacker:
      return "can harm walls, gates and equipment";
    case Behaviour::flying:
      return "passes over units and any ground";
    case Behaviour::two_fronts:
      return fmt::format("faces front and back, with {} a round",
                         count_of(std::int64_t{2} * combat.retaliations, "retaliation"));
  }
  SANDTABLE_UNREACHABLE();
}

}  // namespace sandtable::detail

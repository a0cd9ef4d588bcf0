#include "study/schema/phrase_checks.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "base/contains.hpp"
#include "base/text.hpp"
#include "rules/behaviours.hpp"
#include "rules/effects/grammar.hpp"
#include "rules/legality.hpp"
#include "study/schema/effect_phrase.hpp"

namespace sandtable::detail {
namespace {

bool is_only_of_a_striker(const std::string& word) {
  return std::ranges::any_of(
      std::array{State::retaliating, State::parting, State::at_flank, State::at_rear},
      [&](State state) { return name_of(state) == word; });
}

bool may_be_striking(Occasion occasion) {
  using enum Occasion;
  return occasion == strikes || occasion == attacks || occasion == has_struck ||
         occasion == has_hit || occasion == has_missed || occasion == has_fumbled ||
         occasion == has_rolled_20 || occasion == sets_on;
}

bool asks_for_no_attack(const Effect& effect, const EffectCondition& condition) {
  using enum EffectCondition::Kind;
  const Occasion occasion = grammar_of(effect.kind).occasion;
  return (occasion == Occasion::attacks || occasion == Occasion::is_attacked) &&
         (condition.kind == owner_is || condition.kind == other_is) &&
         std::ranges::all_of(condition.any_of, [&](const std::string& word) {
           return word == name_of(State::retaliating) ||
                  (word == name_of(State::parting) && effect.kind != EffectKind::cannot_attack);
         });
}

Effect with_name(Effect effect, const std::string& in_place_of, const std::string& name) {
  for (EffectCondition& condition : effect.conditions)
    std::ranges::replace(condition.any_of, in_place_of, name);
  return effect;
}

/// Empty unless the phrase is legal, but surely not what was meant.
std::string likely_slip_in(const Effect& effect, const Rules& rules) {
  if (effect.kind == EffectKind::ignores && has_behaviour(effect.quality) &&
      rules.qualities.at(effect.quality).effects.empty())
    return fmt::format("does nothing: only phrases can be ignored, and {} has none",
                       effect.quality);

  if (effect.kind == EffectKind::ignores && rules.terrain.contains(effect.quality) &&
      effect.quality != cover_word && !rules.qualities.contains(effect.quality) &&
      !rules.ancestries.contains(effect.quality)) {
    const TerrainRules& terrain = rules.terrain.at(effect.quality);
    if (terrain.cost.value_or(terrain.is_difficult ? 2 : 1) == 1)
      return fmt::format(
          "does nothing: only a terrain's cost can be ignored, and {} has none. Its only_for and "
          "barred_to say who may enter",
          effect.quality);
  }
  for (const EffectCondition& condition : effect.conditions) {
    if (condition.kind == EffectCondition::Kind::owner_is &&
        !may_be_striking(occasion_of(effect)) &&
        std::ranges::all_of(condition.any_of, is_only_of_a_striker))
      return fmt::format(
          "never counts: only the unit that strikes a blow is {0}. For a blow that it takes, write "
          "\"against {0}\"",
          condition.any_of.front());
    if (asks_for_no_attack(effect, condition))
      return fmt::format(
          "never counts: {} is for an attack on a unit's own turn. To stop a retaliation, write "
          "\"cannot retaliate\"",
          in_quotes(name_of(effect.kind)));
    if (condition.kind != EffectCondition::Kind::owner_is_not) continue;
    for (const std::string& word : condition.any_of) {
      if (!rules.qualities.contains(word)) continue;
      const std::vector<Effect>& its = rules.qualities.at(word).effects;
      const auto inflicts = std::ranges::find(its, EffectKind::inflicts, &Effect::kind);
      if (inflicts != its.end() && !contains(condition.any_of, inflicts->quality))
        return fmt::format(
            "asks whether the unit itself has {0}; one that is hit by {0} is {1}, so you may mean "
            "\"{2}\"",
            word, inflicts->quality, to_string(with_name(effect, word, inflicts->quality)));
    }
  }
  return "";
}

}  // namespace

void check_phrases(const Node& row, const std::string& path, const std::vector<Effect>& effects,
                   const Rules& rules, Problems& problems) {
  const Node* list = row.find("effects");
  if (list == nullptr || list->origin.is_builtin()) return;
  Reader field(row, path, problems);
  for (auto effect = effects.begin(); const Node& phrase : phrases_in(*list)) {
    const std::string why =
        effect->gives_quality() ? why_not_inflicted(rules, effect->quality) : "";
    if (!why.empty())
      field.complain(phrase, *list,
                     why + R"(. A quality that works: weakened = { effects = ["-1 attack"] })");
    if (const std::string slip = likely_slip_in(*effect++, rules); !slip.empty())
      problems.note(phrase.origin, in_quotes(phrase.value) + ' ' + slip);
  }
}

}  // namespace sandtable::detail

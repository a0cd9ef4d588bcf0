#include "vocabulary.hpp"

#include "base/limits.hpp"
#include "commands/command.hpp"
#include "rules/effects/grammar.hpp"
#include "sandtable/base/version.hpp"
#include "study/schema/spelling.hpp"

namespace sandtable::detail::web {
namespace {

Json commands_json() {
  Json json = Json::object();
  for (const commands::Command& command : commands::all_commands())
    json[std::string(command.name)] = {{"answers", command.answers}};
  return json;
}

Json effects_json() {
  constexpr auto takes = words("nothing", "bonus", "amount", "name", "modifier");
  Json kinds = Json::array();
  for (const EffectKind kind : every<EffectKind>()) {
    const EffectGrammar grammar = grammar_of(kind);
    kinds.push_back({{"word", name_of(kind)},
                     {"takes", takes[static_cast<std::size_t>(grammar.takes)]},
                     {"example", grammar.example},
                     {"mayBeForEnemy", grammar.may_be_for_enemy},
                     {"mayHaveLimit", grammar.may_have_limit},
                     {"mayHaveChance", may_have_chance(kind)},
                     {"mayHaveTrigger", may_have_trigger(kind)}});
  }
  std::vector<std::string> states{std::string(magic_word), std::string(moved_word)};
  std::vector<std::string> blows;
  for (const State state : every<State>())
    (is_of_the_blow(state) ? blows : states).emplace_back(name_of(state));
  return {{"kinds", kinds},
          {"conditions", words_for<EffectCondition::Kind>()},
          {"triggers", words_for<Trigger>()},
          {"states", states},
          {"blows", blows},
          {"types", words_for<UnitType>()}};
}

}  // namespace

Json vocabulary() {
  return {{"version", version()},
          {"commands", commands_json()},
          {"effects", effects_json()},
          {"limits", {{"fileBytes", limits::file_bytes}, {"mapSide", limits::distance}}}};
}

}  // namespace sandtable::detail::web

#include "report/answers/card_reports.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "report/answers/small_print.hpp"
#include "report/model/damage_text.hpp"
#include "report/model/plain_words.hpp"
#include "report/model/wording.hpp"
#include "rules/d20/duel.hpp"
#include "rules/effects/coded.hpp"
#include "study/contenders.hpp"
#include "study/read/unit_words.hpp"

namespace sandtable::detail {
namespace {

std::string weapon_text(const std::optional<Weapon>& weapon) {
  return weapon ? fmt::format("{:+} for {}", weapon->attack, damage_text(*weapon)) : "";
}

void add_card(const Study& study, const Card& card, Table& table) {
  const Unit& unit = *card.unit;
  table.add({unit.name, card.tag, words_of(unit.build), unit.cost, unit.upkeep,
             unit.strength_rating, unit.troops});
  if (any_system(study, &SystemFacts::has_tiles)) {
    const int diminished_at =
        d20::combatant(study.rules.d20, unit, Stance::advance, unit).diminished_at;
    table.add({weapon_text(unit.melee), weapon_text(unit.ranged),
               unit.ranged ? Cell(unit.increment) : Cell(), unit.ranged ? Cell(unit.reach) : Cell(),
               unit.defense, unit.defense_against_shots, unit.morale, unit.movement, unit.health,
               unit.health_left(), diminished_at});
  } else {
    table.add({{}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}});
  }
  any_system(study, &SystemFacts::uses_unit_strength)
      ? table.add({unit.unit_strength, unit.strength_left()})
      : table.add({{}, {}});
}

/// Its own, and then what those give.
void add_traits(const Study& study, const Unit& unit, Table& table) {
  const bool has_d20 = any_system(study, &SystemFacts::has_tiles);
  Rows<std::vector<std::string>> traits;
  const auto add = [&](const std::string& name, const Effect& effect) {
    const bool counts = std::ranges::any_of(
        study.systems, [&](System system) { return belongs_to(system, effect); });
    if (counts) traits[name].push_back(plain_words(effect));
    return counts;
  };
  for (const Behaviour behaviour : every<Behaviour>()) {
    if (has_d20 && has(unit, behaviour))
      traits[std::string(name_of(behaviour))].push_back(plain_words(behaviour, study.rules));
  }
  std::set<std::string> given;
  for (const Effect& effect : unit.effects) {
    if (add(effect.source, effect) && effect.gives_quality()) given.insert(effect.quality);
  }
  for (const std::string& quality : given) {
    for (const Effect& effect : study.rules.qualities.at(quality).effects)
      add("whoever is " + quality, effect);
  }
  if (has_d20 && unit.reloads)
    traits["reloads"].emplace_back("must spend its move to reload after each shot");
  if (has_d20 && unit.weapon_grade != Grade::mundane)
    traits["weapons"].emplace_back(name_of(unit.weapon_grade));
  if (has_d20 && unit.damage_reduction > 0)
    traits["armor"].push_back(fmt::format("takes {} less damage, but from {} weapons or better",
                                          unit.damage_reduction, name_of(unit.armor_grade)));
  for (const std::string& name : traits.names())
    table.add({unit.name, replace_all(name, "_", " "), join(traits.at(name), "; ")});
}

}  // namespace

Answer cards_answer(const Study& study, const std::vector<Card>& cards) {
  Table stats({"unit",
               "tag",
               "build",
               "cost",
               "upkeep",
               "rating",
               "troops",
               "melee",
               "ranged",
               "increment",
               "reach",
               "defense",
               "defense_against_shots",
               "morale",
               "movement",
               "health",
               "health_left",
               "diminished_at",
               "unit_strength",
               "strength_left"});
  Table traits({"unit", "trait", "does"});
  std::set<const Unit*> told;
  for (const Card& card : cards) {
    add_card(study, card, stats);
    if (told.insert(card.unit).second) add_traits(study, *card.unit, traits);
  }
  Answer answer{.tables = {{"cards", stats}, {"card_traits", traits}}};
  // A page cuts a long report short, and never its own tables.
  answer.page.tables = answer.tables;
  add_line(answer.summary, Tone::heading, "{} to print, on A4 or Letter.",
           count_of(std::ssize(cards), "card"));
  add_small_print(answer.summary, study, {});
  return answer;
}

}  // namespace sandtable::detail

#include "report/answers/unit_reports.hpp"

#include "base/contains.hpp"
#include "base/text.hpp"
#include "report/model/damage_text.hpp"
#include "report/model/wording.hpp"
#include "rules/effects/coded.hpp"
#include "rules/muster.hpp"
#include "rules/unit_numbers.hpp"
#include "study/contenders.hpp"
#include "study/read/unit_words.hpp"

namespace sandtable::detail {
namespace {

using Step = Derivation::Step;

std::string amount_text(Decimal amount) {
  if (amount.is_whole()) return with_commas(amount.floor());
  return fmt::format("{:.10g}", amount.to_double());
}

std::string working_of(const std::vector<Step>& steps) {
  std::string text;
  for (const Step& step : steps) {
    const bool subtracts = step.kind == Step::Kind::add && step.amount < 0 && !text.empty();
    const std::string amount = amount_text(subtracts ? step.amount * -1 : step.amount);
    if (step.kind == Step::Kind::adjust) {
      text += fmt::format("{}{} {}", text.empty() ? "" : ", ", step.source, amount);
    } else if (step.kind == Step::Kind::multiply) {
      if (&step != &steps[1]) text = fmt::format("({})", text);
      text += fmt::format(" x {} {}", amount, step.source);
    } else {
      if (!text.empty()) text += subtracts ? " - " : " + ";
      text += fmt::format("{} {}", amount, step.source);
    }
  }
  return text;
}

std::vector<std::string> d20_facts_of(const Unit& unit) {
  std::vector<std::string> facts;
  if (unit.ranged) {
    facts.push_back(fmt::format("reach {} (increment {})", unit.reach, unit.increment));
  }
  for (const auto& [form, weapon] :
       {std::pair("melee", unit.melee), std::pair("ranged", unit.ranged)}) {
    if (weapon && !weapon->dice.empty())
      facts.push_back(fmt::format("rolls {} for its {} damage", damage_text(*weapon), form));
  }
  if (unit.reloads) facts.emplace_back("reloads");
  if (unit.weapon_grade != Grade::mundane) {
    facts.push_back(fmt::format("{} weapons", name_of(unit.weapon_grade)));
  }
  if (unit.damage_reduction > 0) {
    facts.push_back(fmt::format("DR {}/{}", unit.damage_reduction, name_of(unit.armor_grade)));
  }
  return facts;
}

std::string particulars_of(const Unit& unit, bool has_d20) {
  std::vector<std::string> facts = has_d20 ? d20_facts_of(unit) : std::vector<std::string>();
  facts.insert(facts.begin(), count_of(unit.troops, "troop"));
  facts.insert(facts.end(), unit.qualities.begin(), unit.qualities.end());
  if (unit.build.pikes) facts.emplace_back("pikes");
  if (unit.build.leadership != 0)
    facts.push_back(fmt::format("leadership {:+}", unit.build.leadership));
  return join(facts, ", ");
}

/// Its own, and then those of what it inflicts.
void add_effects(const Rules& rules, Unit unit, bool has_d20, Table& table) {
  if (!has_d20)
    std::erase_if(unit.effects,
                  [](const Effect& effect) { return !belongs_to(System::us3d6, effect); });
  Rows<std::vector<std::string>> phrases;
  for (const Effect& effect : unit.effects) phrases[effect.source].push_back(to_string(effect));
  for (const Effect& effect : unit.effects) {
    const std::string label = '(' + effect.quality + ')';
    if (!effect.gives_quality() || phrases.contains(label)) continue;
    for (const Effect& inflicted : rules.qualities.at(effect.quality).effects)
      phrases[label].push_back(to_string(inflicted));
  }
  for (const std::string& source : phrases.names())
    table.add({source, {}, join(phrases.at(source), "; ")});
}

Table card_of(const Study& study, const Unit& unit) {
  const bool has_d20 = facts_of(study).has_tiles;
  constexpr auto also_of_3d6 = words("strength rating", "cost", "upkeep", "unit strength");
  Derivation derivation;
  muster(study.rules, unit.name, unit.build, &derivation);
  Table table({"", "", ""});
  for (const Derivation::Line& line : derivation.lines) {
    if (has_d20 || contains(also_of_3d6, line.stat))
      table.add({line.stat, Figure{amount_text(line.result)}, working_of(line.steps)});
  }
  table.add({"also", {}, particulars_of(unit, has_d20)});
  if (unit.health_missing > 0 || unit.strength_missing > 0) {
    table.add({"begins with",
               {},
               fmt::format("{}{} Unit Strength",
                           has_d20 ? fmt::format("{} health, or ", unit.health_left()) : "",
                           unit.strength_left())});
  }
  add_effects(study.rules, unit, has_d20, table);
  return table;
}

}  // namespace

Table stat_cards_table(const Study& study) {
  Table table({"unit", "stat", "value", "working"});
  for (const Unit& unit : study.units) {
    const Table card = card_of(study, unit);
    for (std::size_t row = 0; row < card.rows(); ++row)
      table.add({unit.name, card.at(row, 0), card.at(row, 1), card.at(row, 2)});
  }
  return table;
}

Table units_table(const Study& study) {
  std::vector<std::string> columns{"unit", "ancestry", "type", "veterancy"};
  for (const UnitNumber& number : numbers_of({})) columns.emplace_back(number.name);
  columns.insert(columns.end(), {"build", "health_left", "strength_left", "effects"});
  Table table(std::move(columns));
  for (const Unit& unit : study.units) {
    table.add({unit.name, unit.build.ancestry, name_of(unit.build.type), unit.build.veterancy});
    for (const UnitNumber& number : numbers_of(unit)) table.add({number.value});
    std::vector<std::string> effects;
    for (const Effect& effect : unit.effects)
      effects.push_back(effect.source + ": " + to_string(effect));
    table.add(
        {words_of(unit.build), unit.health_left(), unit.strength_left(), join(effects, "; ")});
  }
  return table;
}

Summary stat_cards(const Study& study) {
  Summary cards;
  for (const Unit& unit : study.units) {
    add_line(cards, Tone::heading, "{}: {}", unit.name, words_of(unit.build));
    add_table(cards, card_of(study, unit));
  }
  add_line(cards, Tone::aside,
           "The built-in ancestries and engines are ours, as the book's tables are lost. "
           "The command rules gives each number's source.");
  return cards;
}

}  // namespace sandtable::detail

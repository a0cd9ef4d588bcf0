#include "study/read/unit_words.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/contains.hpp"
#include "base/text.hpp"
#include "rules/muster.hpp"
#include "sandtable/study/load.hpp"
#include "study/read/merge.hpp"
#include "study/read/read_units.hpp"
#include "study/read/unit_vocabulary.hpp"
#include "study/schema/study_schema.hpp"
#include "study/schema/writer.hpp"

namespace sandtable {
namespace detail {
namespace {

/// The words of a phrase, with "weapon tier 3" as the one word "weapon_tier=3".
std::vector<std::string> tokens_of(std::string_view text) {
  std::vector<std::string> tokens;
  for (std::string& token : split(text, " \t\n")) {
    if (token.ends_with(',')) token.pop_back();
    if (token.empty()) continue;
    if (!tokens.empty() && (token.starts_with('=') || tokens.back().ends_with('='))) {
      tokens.back() += token;
      continue;
    }
    const std::size_t count = tokens.size();
    const std::string key = count < 2 ? "" : standard_key(tokens[count - 2] + ' ' + tokens.back());
    if (key == "weapon_tier" || key == "armor_tier") {
      tokens.resize(count - 2);
      token.insert(0, key + '=');
    }
    tokens.push_back(std::move(token));
  }
  return tokens;
}

/// Turns a phrase into the table that a study would have for the same unit.
class Phrase {
 public:
  Phrase(const Rules& rules, bool knows_library, const Origin& origin, Problems& problems)
      : table_(Node::table("", origin)), problems_(problems), vocabulary_(rules, knows_library) {}

  Node read(std::string_view text) {
    const std::vector<std::string> tokens = tokens_of(text);
    for (std::span<const std::string> rest = tokens; !rest.empty();) {
      rest = rest.subspan(rest.front().find('=') != std::string::npos ? take_setting(rest.front())
                                                                      : take_words(rest));
    }
    normalise_keys(table_, problems_);
    infer_type(table_);
    return std::move(table_);
  }

 private:
  void complain(const std::string& message) { problems_.add(table_.origin, message); }

  void add(const std::string& key, const std::string& value) {
    Node* const earlier = table_.find(key);
    if (earlier == nullptr) {
      table_.children.push_back(Node::text(key, value, table_.origin));
    } else if (key == "qualities") {
      earlier->value += "," + value;
    } else {
      complain(fmt::format("{} and {} both give the {}", in_quotes(earlier->value),
                           in_quotes(value), key));
    }
  }

  std::size_t take_setting(std::string_view token) {
    const std::size_t equals = token.find('=');
    const std::string key = standard_key(token.substr(0, equals));
    const std::string value(token.substr(equals + 1));
    if (const std::string why = why_like_a_bonus(key, value); !why.empty())
      complain(fmt::format("{} is ambiguous; {}", in_quotes(token), why));
    add(key, value);
    return 1;
  }

  std::size_t take_words(std::span<const std::string> tokens) {
    if (const auto match = vocabulary_.match_start(tokens)) {
      add_word(match->word);
      return match->tokens;
    }
    if (fold(tokens.front()) == "tier") {
      complain(
          "\"tier\" could be of three things; write weapon_tier=3, armor_tier=3 or veterancy=3");
      return std::min<std::size_t>(2, tokens.size());
    }
    if (Decimal::parse(tokens.front())) {
      complain(fmt::format("the number {0} needs a key, as in troops={0}", tokens.front()));
      return 1;
    }
    complain(in_quotes(tokens.front()) + " is an unknown word" +
             problems_.suggest(tokens.front(), vocabulary_.words()));
    return 1;
  }

  void add_word(const std::string& word) {
    const std::vector<std::string>& keys = vocabulary_.keys_of(word);
    if (keys.size() > 1) {
      complain(fmt::format("{} could be the {}; write {}={}", in_quotes(word), in_words(keys, "or"),
                           keys.front(), word));
    } else {
      add(keys.front(), keys.front() == word ? "true" : word);
    }
  }

  Node table_;
  Problems& problems_;
  UnitVocabulary vocabulary_;
};

}  // namespace

Unit read_unit_words(const Rules& rules, std::string_view words, const Origin& origin,
                     Problems& problems) {
  // The library's names must not take words from the study's, as shield_wall would from "shield
  // wall".
  Problems without_library;
  Phrase(rules, false, origin, without_library).read(words);
  const Node table = Phrase(rules, without_library.count() > 0, origin, problems).read(words);
  Reader field(table, "", problems);
  if (trim(words).empty()) field.complain("a unit needs at least one word, such as \"human\"");
  Unit unit = read_unit(field, rules, std::string(trim(words)));
  field.finish();
  return unit;
}

Build read_kit(const Rules& rules, std::string_view words, const Origin& origin,
               Problems& problems) {
  const Build plain;
  Build kit = read_unit_words(rules, words, origin, problems).build;
  if (kit.ancestry != plain.ancestry || kit.veterancy != plain.veterancy) {
    problems.add(origin,
                 "balance.kits = " + in_quotes(words) +
                     ": a kit has no ancestry or veterancy; those come from peers and veterancies");
  }
  return kit;
}

Unit read_unit_named(const Study& study, const std::string& name, const Origin& origin,
                     Problems& problems) {
  auto known = std::ranges::find(study.units, name, &Unit::name);
  // As words, "orcs" would be bare recruits and not the study's "Orcs".
  if (known == study.units.end()) {
    known = std::ranges::find(study.units, fold(name),
                              [](const Unit& unit) { return fold(unit.name); });
  }
  if (known != study.units.end()) return *known;
  const std::size_t before = problems.count();
  Problems as_words;
  read_unit_words(study.rules, name, origin, as_words);
  const bool is_army = contains(study.armies, name, &Army::name);
  if (as_words.count() > 0 && (is_army || contains(study.fighters, name, &Fighter::name))) {
    problems.add(
        origin,
        fmt::format(
            "{} is {}, and a unit is wanted here; `sandtable run` fights the study's match-ups",
            in_quotes(name), is_army ? "an army" : "a fighter"));
    return {name};
  }

  Unit unit = read_unit_words(study.rules, name, origin, problems);
  if (problems.count() > before && !study.units.empty()) {
    problems.add(origin, "nor is " + in_quotes(name) + " one of the study's units" +
                             problems.suggest(name, listed_names(study.units)));
  }
  return unit;
}

std::vector<Unit> units_named(const Study& study, const std::vector<std::string>& names) {
  Problems problems;
  std::vector<Unit> units;
  for (const std::string& name : names) {
    if (contains(units, trim(name), &Unit::name)) continue;
    units.push_back(read_unit_named(study, name, Origin::named(in_quotes(name)), problems));
  }
  problems.throw_if_any();
  return units;
}

std::string words_of(const Build& build) {
  return fmt::format("{} {} {}", build.veterancy, build.ancestry, kit_words_of(build));
}

std::string kit_words_of(const Build& build) {
  const Build plain;
  std::vector<std::string> words{std::string(name_of(build.type))};
  if (build.melee && build.melee != default_melee_weapon) words.push_back(*build.melee);
  if (build.ranged && build.ranged != default_ranged_weapon) words.push_back(*build.ranged);
  if (build.engine) words.push_back(*build.engine);
  if (build.armor != plain.armor) words.push_back(build.armor);
  if (build.weapon_tier > 1) words.push_back(fmt::format("weapon_tier={}", build.weapon_tier));
  if (build.armor_tier > 1) words.push_back(fmt::format("armor_tier={}", build.armor_tier));
  words.insert(words.end(), build.qualities.begin(), build.qualities.end());
  if (build.stance) words.emplace_back(name_of(*build.stance));
  Node numbers;
  Writer field(numbers);
  schema::final_numbers(field, build.given);
  schema::wounds(field, build);
  for (const Node& number : numbers.children) words.push_back(number.key + '=' + number.value);
  return join(words, " ");
}

}  // namespace detail

Unit parse_unit(const Rules& rules, std::string_view words) {
  detail::Problems problems;
  const detail::Origin origin = detail::Origin::named(detail::in_quotes(words));
  Unit unit = read_unit_words(rules, words, origin, problems);
  problems.throw_if_any();
  return unit;
}

}  // namespace sandtable

#include "study/read/read_searches.hpp"

#include <algorithm>
#include <regex>

#include <fmt/format.h>

#include "base/text.hpp"
#include "study/read/read_armies.hpp"
#include "study/schema/study_schema.hpp"

namespace sandtable::detail {
namespace {

std::string why_no_army(const Reader& field, const Study& study, const std::string& name) {
  if (study.armies.empty() || index_of(name, study.units)) {
    return fmt::format(
        R"({}; list its units, as in [armies] party.units = ["guard", "3 x archer"])",
        study.armies.empty() ? "the study has no army" : "is a unit, and not an army");
  }
  return "there is no such army" + field.problems().suggest(name, listed_names(study.armies));
}

void read_score(Reader& field, std::optional<double>& score) {
  const Node* const node = field.node().find("score");
  if (node == nullptr || !node->value.ends_with('%'))
    return field.number("score", score, range::share);
  std::optional<Decimal> percent;
  field.percent("score", percent);
  if (percent) score = percent->to_double() / 100;
}

int within_limit(std::int64_t count) { return static_cast<int>(std::min(count, limits::army)); }

/// `cap`, and `exclude` as a cap of 0.
std::map<std::size_t, int> read_caps(Reader& field, const Study& study) {
  std::map<std::size_t, int> most;
  for (const auto& [unit, count] : read_unit_counts(field, "cap", study))
    most[unit] = std::min(within_limit(count), most.try_emplace(unit, limits::army).first->second);
  for (const UnitCount& item : read_unit_counts(field, "exclude", study)) most[item.unit] = 0;
  return most;
}

std::vector<std::size_t> read_choice_of_units(Reader& field, const Study& study) {
  field.require_items({"units"});
  std::vector<std::size_t> units;
  for (const UnitCount& item : read_unit_counts(field, "units", study)) units.push_back(item.unit);
  return units;
}

std::optional<std::size_t> battle_named(Reader& field, const Node& item, const Node& of,
                                        const Study& study) {
  const std::optional<std::size_t> matchup = index_of(item.value, study.matchups);
  if (matchup && study.matchups[*matchup].between == Between::armies) return matchup;
  std::vector<std::string> names;
  for (const Matchup& known : study.matchups) {
    if (known.between == Between::armies) names.push_back(known.name);
  }
  field.complain(
      item, of,
      "the study lists no such match-up of armies" + field.problems().suggest(item.value, names));
  return std::nullopt;
}

/// The keys of a table, or else texts such as "Spears, Royal = 1,000 gp; archers = 800".
std::vector<Node> pins_in(Reader& field, const Node& list) {
  if (list.kind == Node::Kind::table) return list.children;
  // No name or number is long enough for the matcher to run out of stack.
  constexpr std::size_t longest = 400;
  static const std::regex pin(
      R"(^\s*([^=]+)=\s*(\d{1,3}(?:[, ]\d{3})+(?![^,;=]*=)|[^\s,;=]+)(?:\s*gp)?\s*(?:[,;]|$))");
  std::vector<Node> pins;
  for (const Node& item : list.is_scalar() ? std::vector{list} : list.children) {
    std::string_view rest = item.value;
    do {
      const std::string start(rest.substr(0, longest));
      std::smatch found;
      if (!std::regex_search(start, found, pin)) {
        field.complain(item, list, R"(needs a unit and its price, as in "spears = 5000")");
        break;
      }
      std::string price = found[2];
      std::erase_if(price, [](char c) { return c == ',' || c == ' '; });
      pins.push_back(Node::text(std::string(trim(found[1].str())), price, item.origin));
      rest.remove_prefix(static_cast<std::size_t>(found.length()));
    } while (!trim(rest).empty());
  }
  return pins;
}

void read_pins(Reader& field, const Study& study, PriceSettings& settings) {
  const Node* const list = field.take("pin");
  std::vector<std::string> in_words;
  for (const Node& pin : list != nullptr ? pins_in(field, *list) : std::vector<Node>()) {
    const Node table{.key = "pin", .children = {pin}};
    const std::optional<std::size_t> unit = index_of(pin.key, study.units);
    field.within(table, [&](Reader& keys) {
      std::optional<Gold> price;
      keys.number(pin.key, price, range::price);
      if (!price) return;
      if (!unit) {
        keys.complain(pin, "there is no such unit" +
                               field.problems().suggest(pin.key, listed_names(study.units)));
      } else if (price == 0) {
        keys.complain(pin,
                      "must be above 0, as the other prices are multiples of it, and any gold "
                      "would buy endless such units");
      } else if (settings.pins.try_emplace(*unit, *price).first->second != price) {
        keys.complain(pin, "is pinned twice, at different prices");
      } else if (!settings.includes(*unit)) {
        keys.complain(pin, "is pinned, but is not among the units to price");
      }
    });
    in_words.push_back(pin.key + " = " + pin.value);
  }
  if (auto in_force = field.describe(Reader::Kind::texts)) in_force->texts("pin", in_words);
}

}  // namespace

void read_opposition(Reader& field, const Study& study, std::optional<std::size_t>& against,
                     std::optional<std::size_t>& matchup) {
  if (const Node* const node = field.take_name("against", {"armies"})) {
    against = index_of(node->value, study.armies);
    if (!against) field.complain(*node, why_no_army(field, study, node->value));
  }
  if (const Node* const node = field.take_name("matchup", {"matchups"}))
    matchup = battle_named(field, *node, *node, study);
}

PriceSettings read_prices(Reader& field, const Study& study) {
  PriceSettings settings;
  schema::prices(field, settings, study.rules);
  if (const Node* const fewest = field.node().find("fewest_kinds");
      fewest != nullptr && settings.fewest_kinds > std::min(settings.most_kinds, settings.size))
    field.complain(*fewest, "is above most_kinds or size");
  settings.units = read_choice_of_units(field, study);
  settings.most = read_caps(field, study);
  read_pins(field, study, settings);
  field.list("matchup", settings.matchups, [&](const Node& item, const Node& of) {
    return battle_named(field, item, of, study);
  });
  if (auto in_force = field.describe_names(Reader::Kind::choices, {"matchups"})) {
    std::vector<std::string> names;
    for (const std::size_t matchup : settings.matchups)
      names.push_back(study.matchups[matchup].name);
    in_force->texts("matchup", names);
  }
  return settings;
}

EncounterSettings read_encounter(Reader& field, const Study& study) {
  EncounterSettings settings;
  read_opposition(field, study, settings.against, settings.matchup);
  read_score(field, settings.score);
  field.number("budget", settings.budget, range::price);
  settings.units = read_choice_of_units(field, study);
  for (const std::size_t unit : read_unit_list(field, "require", study)) ++settings.least[unit];
  settings.most = read_caps(field, study);

  for (const auto& [unit, least] : settings.least) {
    if (!settings.most.contains(unit) || settings.most.at(unit) >= least) continue;
    field.complain(*field.node().find("require"),
                   fmt::format("asks for {} of {}, but cap and exclude allow {}", least,
                               in_quotes(study.units[unit].name), settings.most.at(unit)));
  }
  return settings;
}

}  // namespace sandtable::detail

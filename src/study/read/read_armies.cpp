#include "study/read/read_armies.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/contains.hpp"
#include "base/text.hpp"
#include "battle/grid/ground.hpp"
#include "battle/grid/survey.hpp"
#include "battle/position_survey.hpp"
#include "study/contenders.hpp"
#include "study/formats/toml_out.hpp"
#include "study/read/read_terrain.hpp"
#include "study/schema/position_keys.hpp"
#include "study/schema/study_schema.hpp"

namespace sandtable::detail {
namespace {

constexpr auto field_keys =
    words("width", "map", "a_edge", "a_at", "b_at", "defender", "objective", "a_holds", "a_escapes",
          "a_destroys", "b_holds", "b_escapes", "b_destroys", "until", "position");

/// A map is text of several lines, or a list of rows. Spaces may set its tiles apart.
std::vector<std::string> rows_of_map(const Node& node, const Rules& rules) {
  std::vector<std::string> rows = split(node.value, "\n");
  for (const Node& row : node.children) rows.push_back(row.value);
  for (std::string& row : rows) std::erase_if(row, [](char c) { return c == ' ' || c == '\t'; });
  for (std::string& row : rows) match_case(row, rules);
  return rows;
}

std::vector<Tile> tiles_in(Reader& field, const Node& list) {
  std::vector<Tile> tiles;
  for (const Node& item : field.items_of(list)) {
    if (const std::optional<Tile> tile = read_tile(field, item, list)) tiles.push_back(*tile);
  }
  return tiles;
}

void read_field_keys(Reader& field, const Rules& rules, Field& place) {
  field.number("width", place.width, range::distance);
  if (const Node* map = field.take("map")) {
    place.map = rows_of_map(*map, rules);
    if (place.map.empty()) field.complain(*map, "is empty");
  }
  if (auto in_force = field.describe(Reader::Kind::texts)) in_force->texts("map", place.map);
  field.choice("a_edge", place.a_edge);
  for (const Side side : every<Side>()) {
    if (const Node* list = field.take(side == Side::a ? "a_at" : "b_at"))
      place.places[side] = tiles_in(field, *list);
    std::vector<std::string> names;
    for (const Tile tile : place.places[side]) names.push_back(grid::name_of_tile(tile));
    if (auto in_force = field.describe(Reader::Kind::texts)) in_force->texts("", names);
  }
  field.choice("defender", place.defender);
  field.tile("objective", place.objective);
  schema::missions(field, place);
}

void read_deployment(Reader& field, const Study& study, Army& army) {
  const Node* const node = field.take("deploy");
  if (node == nullptr) return;
  army.deploys_as_listed = node->is_scalar() && fold(node->value) == "as_listed";
  if (army.deploys_as_listed) return;
  std::vector<std::string> names;
  for (const Node& item : field.items_of(*node)) {
    names.push_back(item.value);
    const auto unit = std::ranges::find(army.units, item.value,
                                        [&](std::size_t kind) { return study.units[kind].name; });
    if (unit != army.units.end()) {
      army.deploys_first.push_back(*unit);
    } else {
      field.complain(
          item, *node,
          R"(is none of the army's units; write "as_listed", or the units that deploy first)");
    }
  }
  if (auto in_force = field.describe_names(Reader::Kind::texts, {"units"}))
    in_force->texts("deploy", names);
}

void survey_position_in(Reader& field, const Study& study, const Matchup& matchup,
                        const Field& place) {
  const Node* const node = field.node().find("position");
  const bool on_grid = any_system(study, &SystemFacts::has_tiles);
  if (node == nullptr || field.problems().count() > 0) return;
  for (const auto& [key, message, unit] :
       survey_position(study.rules, forces_in(study, matchup), place, matchup.terms, on_grid)) {
    const Node* const culprit = node->find(key);
    field.complain(
        Node{.kind = Node::Kind::table, .origin = (culprit != nullptr ? culprit : node)->origin},
        *node, key == "round" ? "round " + message : message);
  }
}

/// `named` gets every item, even one that names no unit.
std::vector<UnitCount> unit_counts_in(Reader& field, const Node* list, const Study& study,
                                      std::vector<std::pair<std::string, Decimal>>& named) {
  std::vector<UnitCount> counts;
  if (list == nullptr) return counts;
  const auto has_comma = [](const std::string& name) {
    return name.find(',') != std::string::npos;
  };
  const bool is_one_name =
      list->is_scalar() && (index_of(list->value, study.units) ||
                            index_of(count_and_name(list->value).second, study.units));
  for (const Node& item : is_one_name ? std::vector{*list} : field.items_of(*list)) {
    auto [count, name] = count_and_name(item.value);
    if (!count || index_of(item.value, study.units))
      std::tie(count, name) = std::pair(1, item.value);
    named.emplace_back(name, *count);
    if (const auto unit = index_of(name, study.units)) {
      counts.push_back({*unit, std::min(*count, Decimal(limits::army + 1)).floor()});
      continue;
    }
    const std::vector<std::string> names = listed_names(study.units);
    const bool is_army = contains(study.armies, name, &Army::name);
    field.complain(item, *list,
                   (is_army ? "is an army; list its units instead"
                            : "there is no such unit" + field.problems().suggest(name, names)) +
                       (name.find_first_of("0123456789,") != std::string::npos ||
                                (list->is_scalar() && std::ranges::any_of(names, has_comma))
                            ? R"( (a list is written ["guard", "3 x archer"]))"
                            : ""));
  }
  return counts;
}

}  // namespace

std::pair<std::optional<Decimal>, std::string> count_and_name(const std::string& text) {
  const std::size_t digits = std::min(text.find_first_not_of("0123456789"), text.size());
  const std::string_view rest = trim(std::string_view(text).substr(digits));
  for (const std::string_view times : {"x ", "X ", "× ", "* ", ""}) {
    if (rest.starts_with(times))
      return {Decimal::parse(text.substr(0, digits)), std::string(trim(rest.substr(times.size())))};
  }
  return {};
}

std::vector<UnitCount> read_unit_counts(Reader& field, std::string_view key, const Study& study) {
  std::vector<std::pair<std::string, Decimal>> named;
  std::vector<UnitCount> counts = unit_counts_in(field, field.take(key), study, named);
  if (auto in_force = field.describe_names(Reader::Kind::counts, {"units"})) {
    in_force->tables(key, named, [](Writer& item, const auto& of) {
      item.text("name", of.first);
      item.number("count", of.second);
    });
  }
  return counts;
}

std::vector<std::size_t> read_unit_list(Reader& field, std::string_view key, const Study& study) {
  std::vector<std::size_t> units;
  for (const auto& [unit, count] : read_unit_counts(field, key, study)) {
    if (count > limits::army - std::ssize(units)) {
      field.complain(*field.node().find(key),
                     fmt::format("has more units than the limit of {}", limits::army));
      break;
    }
    units.insert(units.end(), static_cast<std::size_t>(count), unit);
  }
  return units;
}

void read_armies(Reader& top, Study& study) {
  top.each("armies", [&](Reader& field) {
    const std::size_t problems_before = field.problems().count();
    Army army{field.node().key, read_unit_list(field, "units", study)};
    if (army.units.empty() && field.problems().count() == problems_before)
      field.complain(R"(is empty; list its units, as in units = ["guard", "3 x archer"])");
    schema::army(field, army);
    if (const Node* const by = field.node().find("retreat_by");
        by != nullptr && !army.retreat.at_percent_lost)
      field.problems().note(by->origin, "retreat_by does nothing without retreat_at");
    read_deployment(field, study, army);
    study.armies.push_back(std::move(army));
  });
}

void read_field(Reader& field, const Node& root, const Study& study, Matchup& matchup) {
  if (matchup.between != Between::armies) {
    for (const std::string_view key : field_keys) {
      if (const Node* node = field.take(key))
        field.complain(*node, "is for a battle, which is between two armies");
    }
    return;
  }
  Field place;
  read_field_keys(field, study.rules, place);
  // An army cannot be placed if it, or a unit of it, was refused.
  field.take("position");
  if (field.problems().count() > 0) return;
  const BySide<Force> forces = forces_in(study, matchup);
  field.table("position",
              [&](Reader& keys) { place.position = read_position(keys, forces, study.rules); });
  if (field.problems().count() > 0) return;
  if (field.node().find("distance") == nullptr && !place.map.empty() &&
      grid::survey_map(place.map, study.rules).empty()) {
    place.widest_gap = matchup.terms.distance;
    matchup.terms.distance =
        grid::gap_that_fits(study.rules, forces, place, matchup.terms.distance);
  }
  for (const auto& [key, message, unit] :
       grid::survey(study.rules, forces, place, matchup.terms.distance)) {
    if (unit == nullptr) {
      field.complain(*field.node().find(key), message);
      continue;
    }
    const Node& keys = *root.find("units")->find(unit->name);
    Reader(keys, dotted("units", unit->name), field.problems())
        .complain(*keys.find(key), fmt::format("in {}, {}", in_quotes(matchup.name), message));
  }
  for (const Unit* unit : kinds_in(forces)) {
    if (place.until && unit->build.arrives > place.until)
      field.problems().note(
          field.node().find("until")->origin,
          fmt::format("the battle ends before {} arrives", in_quotes(unit->name)));
  }
  survey_position_in(field, study, matchup, place);
  matchup.field = std::make_shared<const Field>(std::move(place));
}

}  // namespace sandtable::detail

#include "study/schema/resolved.hpp"

#include <algorithm>
#include <iterator>
#include <set>

#include "battle/grid/ground.hpp"
#include "rules/effects/grammar.hpp"
#include "sandtable/study/load.hpp"
#include "study/contenders.hpp"
#include "study/formats/toml_out.hpp"
#include "study/schema/position_keys.hpp"
#include "study/schema/rules_schema.hpp"
#include "study/schema/study_schema.hpp"
#include "study/schema/writer.hpp"

namespace sandtable::detail {
namespace {

/// Of a ready terrain, it has only what the study has changed.
Node terrain_tree(const std::string& name, const Rules& rules) {
  const auto keys_of = [&](const TerrainRules& terrain, Writer::Defaults defaults) {
    Node row = Node::table(name);
    Writer field(row, defaults);
    schema::terrain(field, terrain, rules);
    return row;
  };
  const TerrainRules& own = rules.terrain.at(name);
  if (!builtin_rules().terrain.contains(name)) return keys_of(own, Writer::Defaults::usual);
  const TerrainRules& ready = builtin_rules().terrain.at(name);
  Node row = keys_of(own, Writer::Defaults::spelled_out);
  // No value takes these two keys away.
  if ((ready.cost && !own.cost) || (ready.structure && !own.structure)) {
    Writer(row).text("like", grid::open_terrain);
    return row;
  }
  const Node before = keys_of(ready, Writer::Defaults::spelled_out);
  std::erase_if(row.children, [&](const Node& key) {
    return before.find(key.key) != nullptr && toml_value(*before.find(key.key)) == toml_value(key);
  });
  return row;
}

/// Of the library's traits, it writes those in `used`, and of the terrains those that are not as
/// they come.
void write_rules(Node& root, const Rules& rules, const std::set<std::string>& used) {
  Writer top(root);
  if (!rules.settings.empty()) top.texts("settings", rules.settings);
  top.table("rules", [&](Writer& field) { schema::rules(field, rules); });
  top.rows("ancestries", rules.ancestries, [&](Writer& field, const Ancestry& ancestry) {
    schema::ancestry(field, ancestry, rules);
  });
  top.table("qualities", [&](Writer& qualities) {
    for (const std::string& name : rules.qualities.names()) {
      const Quality& quality = rules.qualities.at(name);
      if (quality.is_ready_made && !used.contains(name)) continue;
      qualities.table(name, [&](Writer& field) { schema::quality(field, quality, rules); });
    }
  });
  Node terrain = Node::table("terrain");
  for (const std::string& name : rules.terrain.names()) {
    if (!rules.terrain.at(name).is_ready_made)
      terrain.children.push_back(terrain_tree(name, rules));
  }
  if (!terrain.children.empty()) root.children.push_back(std::move(terrain));
}

void declare_settings_of(const Quality& quality, std::vector<std::string>& settings) {
  for (const Effect& effect : quality.effects) {
    for (std::string& setting : undeclared_settings(effect, settings))
      settings.push_back(std::move(setting));
  }
}

std::set<std::string> qualities_in(const Study& study) {
  std::set<std::string> used(study.rules.common_qualities.begin(),
                             study.rules.common_qualities.end());
  for (const std::string& terrain : study.rules.terrain.names()) {
    for (const Effect& effect : study.rules.terrain.at(terrain).effects) {
      if (study.rules.qualities.contains(effect.quality) && effect.kind != EffectKind::ignores)
        used.insert(effect.quality);
    }
  }
  for (const Unit& unit : study.units) {
    used.insert(unit.qualities.begin(), unit.qualities.end());
    for (const Effect& effect : unit.effects) {
      if (study.rules.qualities.contains(effect.quality) && effect.kind != EffectKind::ignores)
        used.insert(effect.quality);
    }
  }
  return used;
}

std::vector<std::string> names_of_units(const Study& study, const std::vector<std::size_t>& units) {
  std::vector<std::string> names;
  for (const std::size_t unit : units) names.push_back(study.units[unit].name);
  return names;
}

void write_field(Writer& keys, const Field& field) {
  keys.number("width", field.width, range::distance);
  keys.choice("a_edge", field.a_edge);
  if (field.position)
    keys.table("position", [&](Writer& position) { write_position(position, *field.position); });
  schema::missions(keys, field);
  if (field.map.empty()) return;
  keys.texts("map", field.map);
  for (const Side side : every<Side>()) {
    std::vector<std::string> tiles;
    for (const Tile tile : field.places[side]) tiles.push_back(grid::name_of_tile(tile));
    if (!tiles.empty()) keys.texts(fmt::format("{}_at", name_of(side)), tiles);
  }
  keys.choice("defender", field.defender);
  keys.tile("objective", field.objective);
}

void write_armies(Writer& top, const Study& study) {
  top.table("armies", [&](Writer& armies) {
    for (const Army& army : study.armies) {
      armies.table(army.name, [&](Writer& field) {
        field.texts("units", names_of_units(study, army.units));
        schema::army(field, army);
        if (army.deploys_as_listed) field.text("deploy", "as_listed");
        if (!army.deploys_first.empty())
          field.texts("deploy", names_of_units(study, army.deploys_first));
      });
    }
  });
}

void write_prices(Writer& field, const Study& study) {
  const PriceSettings& settings = study.prices;
  schema::prices(field, settings, study.rules);
  const auto write = [&](const char* key, const std::vector<std::string>& items) {
    if (!items.empty()) field.texts(key, items);
  };
  write("units", names_of_units(study, settings.units));
  std::vector<std::string> caps;
  for (const auto& [unit, most] : settings.most)
    caps.push_back(fmt::format("{} x {}", most, study.units[unit].name));
  write("cap", caps);
  std::vector<std::string> pins;
  for (const auto& [unit, price] : settings.pins)
    pins.push_back(fmt::format("{} = {}", study.units[unit].name, price));
  write("pin", pins);
  std::vector<std::string> matchups;
  for (const std::size_t matchup : settings.matchups)
    matchups.push_back(study.matchups[matchup].name);
  write("matchup", matchups);
}

void write_expectations(Node& root, const Study& study) {
  Writer(root).tables("expect", study.check.expectations,
                      [&](Writer& field, const Expectation& expected) {
                        field.text("matchup", study.matchups[expected.matchup].name);
                        schema::expectation(field, expected);
                      });
  Writer expectations(root.children.back());
  for (const VerdictExpectation& expected : study.check.verdicts) {
    expectations.table("", [&](Writer& field) {
      field.text(name_of(expected.about), expected.name);
      field.choice("system", expected.system);
      if (expected.scenario) field.text("scenario", *expected.scenario);
      if (expected.verdict) field.text("verdict", *expected.verdict);
      schema::bounds(field, expected);
    });
  }
}

/// The table that `key` is in, if `settings` has nothing of it.
std::string table_missing_from(const Settings& settings, const std::string& key) {
  if (key.find('.') == std::string::npos) return "";
  const std::string table = key.substr(0, key.rfind('.'));
  const auto next = settings.lower_bound(table + '.');
  return next != settings.end() && next->first.starts_with(table + '.') ? "" : table;
}

}  // namespace

Node rules_tree(const Rules& rules) {
  Node root;
  write_rules(root, rules, {});
  return root;
}

Node study_tree(const Study& study) {
  Node root;
  Writer top(root);
  top.number("format", study_format);
  schema::sampling(top, study);
  // A trait that is written out becomes the study's own, and must then have its settings declared.
  const std::set<std::string> used = qualities_in(study);
  Rules rules = study.rules;
  for (const std::string& name : used)
    declare_settings_of(rules.qualities.at(name), rules.settings);
  write_rules(root, rules, used);
  top.table("units", [&](Writer& units) {
    for (const Unit& unit : study.units) {
      units.table(unit.name, [&](Writer& field) { schema::build(field, unit.build, study.rules); });
    }
  });
  write_armies(top, study);
  top.table("fighters", [&](Writer& fighters) {
    for (const Fighter& fighter : study.fighters)
      fighters.table(fighter.name, [&](Writer& field) { schema::fighter(field, fighter); });
  });
  std::erase_if(root.children, [](const Node& node) {
    return node.children.empty() && (node.key == "armies" || node.key == "fighters");
  });
  top.table("calibration", [&](Writer& field) { schema::calibration(field, study.calibration); });
  top.table("check", [&](Writer& field) { schema::check(field, study.check); });
  top.table("balance", [&](Writer& field) { schema::balance(field, study.balance, study.rules); });
  top.table("loadouts",
            [&](Writer& field) { schema::loadouts(field, study.loadouts, study.rules); });
  // No opponents means the panel, but an empty list would be refused.
  if (study.loadouts.opponents.empty()) root.children.back().children.pop_back();
  top.table("audit", [&](Writer& field) { schema::audit(field, study.audit, study.rules); });
  if (study.prices != PriceSettings())
    top.table("prices", [&](Writer& field) { write_prices(field, study); });
  write_expectations(root, study);
  return root;
}

Node matchup_tree(const Study& study, const Matchup& matchup) {
  Node table;
  Writer field(table);
  field.text("name", matchup.name);
  for (const Side side : every<Side>())
    field.text(name_of(side), contender(study, matchup, side).name);
  schema::terms(field, matchup.terms, study);
  if (matchup.field) write_field(field, *matchup.field);
  return table;
}

Settings flatten(const Node& tree, const std::string& path) {
  Settings settings;
  for (const Node& child : tree.children) {
    const std::string key = dotted(path, child.key);
    if (child.kind == Node::Kind::table) {
      settings.merge(flatten(child, key));
    } else {
      settings.emplace(key, toml_value(child));
    }
  }
  return settings;
}

std::vector<Change> changes_between(const Settings& before, const Settings& after) {
  std::vector<Change> changes;
  for (const auto& [key, value] : before) {
    const auto now = after.find(key);
    if (now == after.end()) {
      changes.push_back({key, value, "", table_missing_from(after, key)});
    } else if (now->second != value) {
      changes.push_back({key, value, now->second});
    }
  }
  for (const auto& [key, value] : after) {
    if (!before.contains(key)) changes.push_back({key, "", value, table_missing_from(before, key)});
  }
  std::ranges::sort(changes, {}, &Change::key);
  return changes;
}

std::vector<Change> house_rules(const Rules& rules) {
  std::vector<Change> changes =
      changes_between(flatten(rules_tree(builtin_rules())), flatten(rules_tree(rules)));
  // A ready terrain is written only once it is changed, and is no new one for that.
  for (const std::string& name : builtin_rules().terrain.names()) {
    for (Change& change : changes) {
      if (change.whole_table == dotted("terrain", name)) change.whole_table.clear();
    }
  }
  return changes;
}

}  // namespace sandtable::detail

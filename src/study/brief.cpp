#include "study/brief.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "rules/muster.hpp"
#include "sandtable/study/load.hpp"
#include "study/formats/toml_out.hpp"
#include "study/schema/resolved.hpp"
#include "study/schema/study_schema.hpp"
#include "study/schema/writer.hpp"

namespace sandtable::detail {
namespace {

void drop_defaults(Node& table, const Node& defaults) {
  for (Node& child : table.children) {
    const Node* const usual = defaults.find(child.key);
    if (usual != nullptr && child.kind == Node::Kind::table) drop_defaults(child, *usual);
  }
  std::erase_if(table.children, [&](const Node& child) {
    const Node* const usual = defaults.find(child.key);
    if (usual == nullptr) return false;
    return child.kind == Node::Kind::table ? child.children.empty()
                                           : toml_value(child) == toml_value(*usual);
  });
}

std::string lines_of(const Node& table) {
  std::string lines;
  for (const Node& child : table.children) {
    if (child.key != "map") {
      if (child.key != "position")
        lines += fmt::format("{} = {}\n", toml_key(child.key), toml_value(child));
      continue;
    }
    lines += "map = \"\"\"\n";
    for (const Node& row : child.children) lines += row.value + '\n';
    lines += "\"\"\"\n";
  }
  return lines;
}

Node keys_of(const Build& build, const Rules& rules) {
  Node keys;
  Writer field(keys);
  schema::build(field, build, rules);
  return keys;
}

}  // namespace

Node brief_keys_of(const Build& build, const Rules& rules) {
  Node keys = keys_of(build, rules);
  drop_defaults(keys, keys_of({.melee = default_melee_weapon}, rules));
  return keys;
}

std::string brief_toml(const Study& study) {
  Node tree = study_tree(study);
  const auto take = [&](std::string_view key) {
    const Node* const found = tree.find(key);
    Node table = found != nullptr ? *found : Node::table(std::string(key));
    tree.erase(key);
    return table;
  };
  Node units = take("units");
  Node armies = take("armies");
  drop_defaults(tree, study_tree({.rules = builtin_rules()}));
  tree.children.insert(tree.children.begin(),
                       Node{Node::Kind::number, "format", "", std::to_string(study_format)});

  const Node plain = keys_of({.melee = default_melee_weapon}, study.rules);
  for (Node& row : units.children) drop_defaults(row, plain);
  for (Node* table : {&units, &armies}) {
    if (!table->children.empty()) tree.children.push_back(std::move(*table));
  }

  std::string text = to_toml(tree, [](const std::string&, bool) { return std::string(); });
  for (const Matchup& matchup : study.matchups) {
    const Node table = matchup_tree(study, matchup);
    text += "\n[[matchups]]\n" + lines_of(table);
    if (const Node* position = table.find("position"))
      text += "\n[matchups.position]\n" + lines_of(*position);
  }
  return text;
}

}  // namespace sandtable::detail

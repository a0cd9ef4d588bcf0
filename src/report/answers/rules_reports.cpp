#include "report/answers/rules_reports.hpp"

#include <algorithm>
#include <map>
#include <sstream>

#include "base/embedded.hpp"
#include "base/text.hpp"
#include "report/model/terrain_table.hpp"
#include "report/model/wording.hpp"
#include "study/formats/toml_in.hpp"
#include "study/formats/toml_out.hpp"
#include "study/schema/resolved.hpp"
#include "study/schema/rules_schema.hpp"
#include "study/schema/writer.hpp"

namespace sandtable::detail {
namespace {

/// Where each number of some rules comes from, by its dotted key.
class RuleSources {
 public:
  explicit RuleSources(const Rules& rules) : changes_(house_rules(rules)) {
    for (const Node& source : parse_toml(embedded_file("rules/sources.toml"), {}).children)
      sources_.emplace(source.key, source.value);
  }

  // A row is printed on one line, so a change within it marks the whole row.
  [[nodiscard]] std::string comment(const std::string& path, bool is_heading) const {
    const auto change = std::ranges::lower_bound(changes_, path, {}, &Change::key);
    const auto within = std::ranges::lower_bound(changes_, path + '.', {}, &Change::key);
    if (change != changes_.end() && change->key == path)
      return "house rule; built in: " + change->before;
    if (!is_heading && within != changes_.end() && within->key.starts_with(path + '.'))
      return "house rule";
    const auto source = sources_.find(path);
    return source != sources_.end() ? source->second : "";
  }

  /// Its own comment, or else that of the nearest table around it.
  [[nodiscard]] std::string source_of(std::string path) const {
    while (comment(path, true).empty() && path.find('.') != std::string::npos)
      path.erase(path.rfind('.'));
    return comment(path, true);
  }

 private:
  std::map<std::string, std::string> sources_;
  std::vector<Change> changes_;
};

/// They are printed as comments, so that including the output does not make them the study's own.
Table ready_traits(const Rules& rules, Summary& summary) {
  add_line(summary, Tone::plain, "");
  add_line(summary, Tone::plain,
           "# Ready traits of ours, which a unit or an ancestry may name among its qualities:");
  Table table({"trait", "grade", "effects"});
  for (const std::string& name : rules.qualities.names()) {
    const Quality& trait = rules.qualities.at(name);
    if (!trait.is_ready_made) continue;
    Node row;
    Writer field(row);
    if (trait.grade != Grade::mundane) field.choice("grade", trait.grade);
    field.effects("effects", trait.effects, rules);
    add_line(summary, Tone::plain, "# {} = {}", name, toml_value(row));

    std::vector<std::string> phrases;
    for (const Effect& effect : trait.effects) phrases.push_back(to_string(effect));
    table.add({name, name_of(trait.grade), join(phrases, "; ")});
  }
  return table;
}

/// Likewise, so that their letters still give way to the study's.
Table terrain_in(const Rules& rules, Summary& summary) {
  add_line(summary, Tone::plain, "");
  add_line(summary, Tone::plain, "# Ready terrain, which a study may change under [terrain]:");
  Table table = terrain_table();
  for (const std::string& name : rules.terrain.names()) {
    const TerrainRules& terrain = rules.terrain.at(name);
    add_terrain(name, terrain, table);
    Node row;
    Writer field(row);
    schema::terrain(field, terrain, rules);
    if (terrain.is_ready_made) add_line(summary, Tone::plain, "# {} = {}", name, toml_value(row));
  }
  return table;
}

}  // namespace

Answer rules_answer(const Rules& rules) {
  const RuleSources sources(rules);
  const Node tree = rules_tree(rules);
  Answer answer;
  std::istringstream toml(
      "# The rules in force. A study can include this file, or copy any part of it.\n"
      "# Sources: the book, the d20 author's companion pages, or a ruling of ours.\n" +
      to_toml(tree, std::bind_front(&RuleSources::comment, &sources)));
  for (std::string line; std::getline(toml, line);)
    add_line(answer.summary, Tone::plain, "{}", line);

  Table table({"key", "value", "source"});
  for (const auto& [key, value] : flatten(tree)) table.add({key, value, sources.source_of(key)});
  answer.tables.emplace("traits", ready_traits(rules, answer.summary));
  answer.tables.emplace("terrain", terrain_in(rules, answer.summary));
  answer.tables.emplace("rules", std::move(table));
  return answer;
}

}  // namespace sandtable::detail

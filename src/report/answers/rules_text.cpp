#include "report/answers/rules_text.hpp"

#include <algorithm>
#include <map>

#include "base/embedded.hpp"
#include "study/formats/toml_in.hpp"
#include "study/formats/toml_out.hpp"
#include "study/schema/resolved.hpp"

namespace sandtable::detail {

std::string rules_text(const Rules& rules) {
  std::map<std::string, std::string> sources;
  for (const Node& source : parse_toml(embedded_file("rules/sources.toml"), {}).children) {
    sources.emplace(source.key, source.value);
  }
  const Node tree = rules_tree(rules);
  const std::vector<Change> changes = house_rules(rules);
  // A row is printed on one line, so a change within it marks the whole row.
  const auto comment = [&](const std::string& path, bool is_heading) -> std::string {
    const auto change = std::ranges::lower_bound(changes, path, {}, &Change::key);
    const auto within = std::ranges::lower_bound(changes, path + '.', {}, &Change::key);
    if (change != changes.end() && change->key == path)
      return "house rule; built in: " + change->before;
    if (!is_heading && within != changes.end() && within->key.starts_with(path + '.'))
      return "house rule";
    const auto source = sources.find(path);
    return source != sources.end() ? source->second : "";
  };
  return "# The rules in force. A study can include this file, or copy any part of it.\n"
         "# Sources: the book, the d20 author's companion pages, or a ruling of ours.\n" +
         to_toml(tree, comment);
}

}  // namespace sandtable::detail

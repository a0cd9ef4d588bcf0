#include "editing.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "report/model/terrain_table.hpp"
#include "report/writers/answer_json.hpp"
#include "sandtable/study/load.hpp"
#include "study/formats/text_file.hpp"
#include "study/formats/toml_in.hpp"
#include "study/formats/toml_out.hpp"
#include "study/read/builtin.hpp"
#include "study/read/merge.hpp"
#include "study/sheets/as_toml.hpp"
#include "study/sheets/sheet.hpp"

namespace sandtable::detail::web {
namespace {

/// Numbers stay text, since JavaScript's would lose digits.
Json value_json(const Node& node) {
  if (node.is_scalar()) return node.value;
  Json json = node.kind == Node::Kind::list ? Json::array() : Json::object();
  for (const Node& child : node.children)
    (json.is_array() ? json.emplace_back() : json[child.key]) = value_json(child);
  return json;
}

Json key_json(const FormKey& key) {
  Json json{{"key", key.key},       {"kind", name_of(key.kind)}, {"choices", key.choices},
            {"barred", key.barred}, {"names", key.names},        {"problems", key.problems}};
  if (key.range) json["range"] = {key.range->least.to_double(), key.range->most.to_double()};
  if (!key.in_force.children.empty()) json["inForce"] = value_json(key.in_force.children.front());
  if (key.given) json["given"] = value_json(*key.given);
  if (key.origin.file) json["file"] = *key.origin.file;
  return json;
}

Json form_json(const Form& form) {
  Json keys = Json::array();
  for (const FormKey& key : form.keys) keys.push_back(key_json(key));
  return {{"keys", keys}, {"problems", form.problems}};
}

std::span<const Node> rows_in(const Node& tree, std::string_view key) {
  const Node* const table = tree.find(key);
  return table != nullptr ? std::span(table->children) : std::span<const Node>();
}

std::string text_in(const Node& table, std::string_view key) {
  return table.find(key) != nullptr ? table.find(key)->value : "";
}

Json qualities_json(const Rules& rules) {
  Json list = Json::array();
  for (const std::string& name : rules.qualities.names()) {
    const Quality& quality = rules.qualities.at(name);
    std::vector<std::string> phrases;
    for (const Effect& effect : quality.effects) phrases.push_back(to_string(effect));
    list.push_back({{"name", name}, {"isReadyMade", quality.is_ready_made}, {"effects", phrases}});
  }
  return list;
}

Json terrain_json(const Rules& rules) {
  Json list = Json::array();
  for (const std::string& name : rules.terrain.names()) {
    const TerrainRules& terrain = rules.terrain.at(name);
    list.push_back({{"terrain", name},
                    {"letter", terrain.letter},
                    {"sort", sort_of(terrain)},
                    {"does", describe(terrain)},
                    {"isBuiltIn", builtin_rules().terrain.contains(name)}});
  }
  return list;
}

Json contents_json(const Node& tree, const Study& study) {
  Json contents{{"ancestries", study.rules.ancestries.names()},
                {"qualities", qualities_json(study.rules)},
                {"veterancies", study.rules.d20.veterancy.names()},
                {"settings", study.rules.settings},
                {"terrain", terrain_json(study.rules)},
                {"matchups", Json::array()},
                {"hasCampaign", tree.find("campaign") != nullptr}};
  for (const char* table : {"units", "armies", "fighters"}) {
    Json& names = contents[table] = Json::array();
    for (const Node& row : rows_in(tree, table)) names.push_back(row.key);
  }
  Json& late = contents["lateUnits"] = Json::array();
  for (const Unit& unit : study.units) {
    if (unit.build.arrives) late.push_back(unit.name);
  }
  for (const Node& row : rows_in(tree, "matchups")) {
    contents["matchups"].push_back(
        {{"name", row.key}, {"a", text_in(row, "a")}, {"b", text_in(row, "b")}});
  }
  Json& fixed = contents["fixed"] = Json::array();
  for (const Node& table : rows_in(tree, "fixes")) {
    for (const Node& row : table.children) {
      for (const Node& key : row.children) fixed.push_back({table.key, row.key, key.key});
    }
  }
  return contents;
}

Json complaints_about(const Draft& draft) {
  try {
    return Json::parse(errors_json({}, draft.resolve(Pairing::as_listed).notes));
  } catch (const InputError& error) {
    return Json::parse(errors_json(error.problems(), error.notes()));
  }
}

Draft draft_of(const FileSource& files, const std::string& study) {
  Draft draft(files);
  draft.add_file(study);
  return draft;
}

}  // namespace

Json inspect(const FileSource& files, const std::string& study,
             const std::vector<KeyPath>& tables) {
  const Draft draft = draft_of(files, study);
  const Study read = read_despite_errors(draft.tree());
  Json inspection{{"complaints", complaints_about(draft)},
                  {"contents", contents_json(draft.tree(), read)},
                  {"terms", form_json(terms_form(read))},
                  {"forms", Json::array()},
                  {"respellings", Json::array()}};
  for (const Form& form : forms_of(draft, tables)) inspection["forms"].push_back(form_json(form));
  for (const auto& [path, typed, is_position] :
       respellings_in(parse_toml(read_text_file(files, study), Origin::named(study)))) {
    inspection["respellings"].push_back(
        {{"path", path}, {"typed", is_position ? Json::parse(typed) : Json(typed)}});
  }
  return inspection;
}

Json mentions(const FileSource& files, const std::string& study, const std::string& table,
              const std::string& name) {
  Json list = Json::array();
  for (const Mention& mention : mentions_of(draft_of(files, study), table, name))
    list.push_back({{"table", mention.table}, {"key", key_json(mention.key)}});
  return {{"mentions", list}};
}

Json open_file(const FileSource& files, const std::string& file) {
  const std::string text = read_text_file(files, file);
  if (!is_sheet(file)) return {{"text", text}};

  Problems problems;
  Node sheet = parse_sheet(text, Origin::named(file), {}, true, problems);
  const std::string study = sheet_as_toml(sheet);
  normalise(sheet, builtin_tree(), problems);
  problems.throw_if_any();
  const Node& table = sheet.children.front();
  Json rows = Json::array();
  for (const Node& row : table.children)
    rows.push_back({{"name", row.key}, {"toml", toml_value(with_bare_numbers(row))}});
  return {{"text", text},
          {"sheet",
           {{"table", table.key}, {"rows", rows}, {"study", study}, {"notes", problems.notes()}}}};
}

}  // namespace sandtable::detail::web

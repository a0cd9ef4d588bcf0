#include "study/read/forms.hpp"

#include <algorithm>
#include <deque>

#include "base/contains.hpp"
#include "base/text.hpp"
#include "study/read/builtin.hpp"
#include "study/read/merge.hpp"
#include "study/read/read_study.hpp"
#include "study/read/read_units.hpp"
#include "study/schema/study_schema.hpp"

namespace sandtable::detail {
namespace {

std::string key_in(const Node& parent, const Node& child) {
  return parent.kind == Node::Kind::list ? std::to_string(&child - parent.children.data())
                                         : child.key;
}

/// It is added if it is missing.
Node& node_at(Node& root, const KeyPath& path) {
  Node* node = &root;
  for (const std::string& key : path) {
    const auto child = std::ranges::find(node->children, key,
                                         [&](const Node& other) { return key_in(*node, other); });
    node = child != node->children.end() ? &*child : &node->children.emplace_back(Node::table(key));
  }
  return *node;
}

/// `visit(node, path)` sees every node below `parent`.
template <class Visit>
void for_each_below(Node& parent, KeyPath& path, Visit visit) {
  for (Node& child : parent.children) {
    path.push_back(key_in(parent, child));
    visit(child, path);
    for_each_below(child, path, visit);
    path.pop_back();
  }
}

/// Tries each choice, and bars those that are themselves at fault. Another type is never barred,
/// since the gear can follow it.
void bar_choices(Form& form, Node unit, const Rules& rules) {
  unit.form = nullptr;
  // A misread key would hide every other fault.
  std::erase_if(unit.children, [&](const Node& child) {
    const auto key = std::ranges::find(form.keys, child.key, &FormKey::key);
    return key != form.keys.end() && key->kind != FormKey::Kind::choice && !key->problems.empty();
  });
  for (FormKey& key : form.keys) {
    if (key.kind != FormKey::Kind::choice || key.key == "ancestry" || key.key == "type") continue;
    for (const std::string& choice : key.choices) {
      Form trial{.lists_only_given = true};
      Node changed = unit;
      changed.form = &trial;
      node_at(changed, {key.key}) = Node::text(key.key, choice, unit.origin);
      Problems unheard;
      Reader field(changed, "", unheard);
      read_unit(field, rules, "");
      if (!std::ranges::find(trial.keys, key.key, &FormKey::key)->problems.empty())
        key.barred.push_back(choice);
    }
  }
}

/// A unit's type decides which weapons it has if it names none.
void add_default_weapons(Form& form, const Unit& unit) {
  for (const auto& [name, weapon] :
       {std::pair("melee", unit.build.melee), {"ranged", unit.build.ranged}}) {
    const auto key = std::ranges::find(form.keys, name, &FormKey::key);
    if (weapon && key != form.keys.end()) key->in_force.children = {Node::text(name, *weapon, {})};
  }
}

/// A key that the table should not have is listed too, so that an editor can take it away.
void add_stray_keys(Form& form, const Node& table) {
  for (const Node& child : table.children) {
    const std::string label = child.typed_key() + ": ";
    const auto problem = std::ranges::find_if(
        form.problems, [&](const std::string& text) { return text.starts_with(label); });
    if (problem == form.problems.end() || contains(form.keys, child.key, &FormKey::key)) continue;
    form.keys.push_back({.key = child.key,
                         .given = child.is_scalar() ? std::optional(child) : std::nullopt,
                         .origin = child.origin,
                         .problems = {problem->substr(label.size())}});
    form.problems.erase(problem);
  }
}

bool holds(const Node& value, const std::string& name) {
  return (value.kind == Node::Kind::text && value.value == name) ||
         std::ranges::any_of(value.children, [&](const Node& item) { return holds(item, name); });
}

bool is_in_phrases(const FormKey& key, std::string_view table, const std::string& name) {
  if (key.kind != FormKey::Kind::effects || key.in_force.children.empty() ||
      !contains(words("qualities", "ancestries", "terrain"), table))
    return false;
  return std::ranges::any_of(key.in_force.children.front().children, [&](const Node& phrase) {
    return ('_' + fold(phrase.value) + '_').find('_' + name + '_') != std::string::npos;
  });
}

}  // namespace

Study read_despite_errors(const Node& root) {
  Problems unheard;
  return read_study(root, Pairing::as_listed, unheard);
}

std::vector<Form> forms_of(const Draft& draft, std::span<const KeyPath> tables) {
  Node root = draft.tree();
  std::vector<Form> forms(tables.size());
  for (std::size_t i = 0; i < tables.size(); ++i) node_at(root, tables[i]).form = &forms[i];
  const Study study = read_despite_errors(root);
  for (std::size_t i = 0; i < tables.size(); ++i) {
    if (tables[i].size() != 2 || tables[i].front() != "units") continue;
    const auto unit = std::ranges::find(study.units, tables[i].back(), &Unit::name);
    if (unit == study.units.end()) continue;
    add_default_weapons(forms[i], *unit);
    bar_choices(forms[i], node_at(root, tables[i]), study.rules);
  }
  for (std::size_t i = 0; i < tables.size(); ++i)
    add_stray_keys(forms[i], node_at(root, tables[i]));
  return forms;
}

Form terms_form(const Study& study) {
  Form form;
  const Node empty{.form = &form};
  Problems unheard;
  Reader field(empty, "", unheard);
  Terms terms = default_terms(study);
  schema::terms(field, terms, study);
  return form;
}

std::vector<Mention> mentions_of(const Draft& draft, std::string_view table,
                                 const std::string& name) {
  Node root = draft.tree();
  std::deque<std::pair<KeyPath, Form>> forms;
  KeyPath path;
  for_each_below(root, path, [&](Node& node, const KeyPath& at) {
    if (node.kind == Node::Kind::table)
      node.form = &forms.emplace_back(at, Form{.lists_only_given = true}).second;
  });
  read_despite_errors(root);

  std::vector<Mention> mentions;
  for (const auto& [at, form] : forms) {
    for (const FormKey& key : form.keys) {
      if (contains(key.names, table) ? holds(key.in_force, name) : is_in_phrases(key, table, name))
        mentions.push_back({at, key});
    }
  }
  return mentions;
}

std::vector<Respelling> respellings_in(Node document) {
  Problems unheard;
  const auto is_list_of_matchups = [](const Node& section) {
    return section.kind == Node::Kind::list && standard_key(section.key) == "matchups";
  };
  const bool lists_matchups = std::ranges::any_of(document.children, is_list_of_matchups);
  normalise(document, builtin_tree(), unheard);

  std::vector<Respelling> respellings;
  KeyPath path;
  int matchups = 0;
  for_each_below(document, path, [&](const Node& node, const KeyPath& at) {
    if (lists_matchups && at.size() == 2 && at.front() == "matchups") {
      respellings.push_back({at, std::to_string(matchups++), true});
    } else if (!node.spelling.empty()) {
      respellings.push_back({at, node.spelling});
    }
  });
  return respellings;
}

}  // namespace sandtable::detail

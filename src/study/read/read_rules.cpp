#include "study/read/read_rules.hpp"

#include <algorithm>
#include <functional>
#include <map>

#include <fmt/format.h>

#include "base/text.hpp"
#include "rules/behaviours.hpp"
#include "study/formats/toml_out.hpp"
#include "study/read/builtin.hpp"
#include "study/read/merge.hpp"
#include "study/read/read_terrain.hpp"
#include "study/schema/phrase_checks.hpp"
#include "study/schema/rules_schema.hpp"

namespace sandtable::detail {
namespace {

/// Reads each row of a table after the one that it is `like`.
template <class Row>
class LikeReader {
 public:
  /// It adds the names at once, so that other tables can use them before these rows are read.
  LikeReader(Reader& study, const char* key, Rows<Row>& rows)
      : section_(*study.take(key), key, study.problems()), rows_(rows) {
    if (!study.holds_tables(section_.node(), Node::Kind::table)) return;
    for (const Node& node : section_.node().children) {
      unread_.emplace(node.key, &node);
      rows_[node.key] = {};
    }
  }

  /// `describe(field, row)` reads the keys but `like`. A row may be like one of `library`, even one
  /// of its own name.
  void read_all(const Rows<Row>& library, const std::function<void(Reader&, Row&)>& describe) {
    for (const Node& node : section_.node().children) {
      std::vector<const Node*> chain;
      for (auto next = unread_.find(node.key); next != unread_.end();
           next = unread_.find(model_of(*chain.back()))) {
        chain.push_back(next->second);
        unread_.erase(next);
      }
      for (; !chain.empty(); chain.pop_back()) read(*chain.back(), library, describe);
    }
  }

 private:
  [[nodiscard]] std::string model_of(const Node& node) const {
    const Node* like = node.find("like");
    return like != nullptr ? match_word(like->value, rows_).value_or("") : "";
  }

  void read(Node node, const Rows<Row>& library,
            const std::function<void(Reader&, Row&)>& describe) {
    if (node.find("like") != nullptr) {
      // A built-in row that is made like another keeps none of its own numbers.
      std::erase_if(node.children, [](const Node& child) { return child.origin.is_builtin(); });
    }
    section_.within(node, [&](Reader& field) {
      Row& row = rows_[node.key];
      std::string model;
      field.word("like", model, rows_);
      if (read_.contains(model)) {
        row = rows_.at(model);
      } else if (library.contains(model) &&
                 (model == node.key || section_.node().find(model) == nullptr)) {
        row = library.at(model);
      } else if (!model.empty()) {
        field.complain(*node.find("like"), "makes a cycle: nothing can be like itself");
      }
      describe(field, row);
    });
    read_.insert(node.key);
  }

  Reader section_;
  Rows<Row>& rows_;
  std::map<std::string, const Node*> unread_;
  std::set<std::string> read_;
};

void read_settings(Reader& study, std::vector<std::string>& settings) {
  study.list(
      "settings", settings, [&](const Node& item, const Node& of) -> std::optional<std::string> {
        std::string name = fold(item.value);
        if (item.is_scalar() && !name.empty() && name != "melee" && name != "shots") return name;
        study.complain(item, of,
                       R"(must be a name, such as "night"; melee and shots are kinds of blow)");
        return std::nullopt;
      });
}

template <class Row>
void check_rows(Reader& study, const char* key, const Rows<Row>& rows, const Rules& rules) {
  for (const Node& row : study.node().find(key)->children)
    check_phrases(row, dotted(key, row.typed_key()), rows.at(row.key).effects, rules,
                  study.problems());
}

void check_losses(const Rows<LossRow>& losses, Reader& rules) {
  const Node* system = rules.node().find("3d6");
  const Node* table = system != nullptr ? system->find("losses") : nullptr;
  if (table == nullptr || table->kind != Node::Kind::table) return;
  Reader field(*table, "rules.3d6.losses", rules.problems());
  std::set<int> starts;
  for (const std::string& name : losses.names()) starts.insert(losses.at(name).from);
  if (!starts.contains(0)) field.complain("needs a row with from = 0");
  if (starts.size() < losses.names().size()) field.complain("has two rows with the same from");
  if (std::ssize(starts) > limits::loss_rows) {
    field.complain(fmt::format("has more rows than the limit of {}", limits::loss_rows));
  }
}

Rules read_rules(Reader& study, const Rows<Quality>& library) {
  const std::size_t problems_before = study.problems().count();
  Rules rules;
  read_settings(study, rules.settings);
  LikeReader qualities(study, "qualities", rules.qualities);
  LikeReader ancestries(study, "ancestries", rules.ancestries);
  LikeReader terrain(study, "terrain", rules.terrain);
  for (const std::string& name : library.names()) {
    if (rules.qualities.contains(name)) continue;
    rules.qualities[name] = library.at(name);
    rules.qualities[name].is_ready_made = true;
  }

  study.table("rules", [&](Reader& field) {
    schema::rules(field, rules);
    check_losses(rules.us3d6.losses, field);
  });
  qualities.read_all(library, [&](Reader& field, Quality& quality) {
    schema::quality(field, quality, rules);
    const std::string& name = field.node().key;
    if (library.contains(name) && !library.at(name).effects.empty() && quality.effects.empty() &&
        field.node().find("effects") == nullptr) {
      field.problems().note(
          field.node().origin,
          fmt::format(
              "this {0} replaces the ready trait, and has no effects; like = \"{0}\" keeps them",
              name));
    }
  });
  ancestries.read_all({}, [&](Reader& field, Ancestry& ancestry) {
    if (field.node().find("like") == nullptr) {
      field.require({"attack", "damage", "defense", "health", "morale", "movement"},
                    ", or like = \"human\" to start from another");
    }
    schema::ancestry(field, ancestry, rules);
  });

  terrain.read_all({}, [&](Reader& field, TerrainRules& row) {
    // One that is like another keeps a letter of its own.
    const Node* const ready = builtin_tree().find("terrain")->find(field.node().key);
    row.letter = ready != nullptr ? ready->find("letter")->value : "";
    schema::terrain(field, row, rules);
    check_terrain(field, row);
  });
  if (std::ssize(rules.terrain.names()) > limits::terrains)
    study.complain(
        *study.node().find("terrain"),
        fmt::format("has more than the limit of {} kinds, with the ready ones", limits::terrains));
  if (study.problems().count() > problems_before) return rules;
  share_out_letters(study, rules.terrain);
  check_rows(study, "terrain", rules.terrain, rules);
  check_rows(study, "qualities", rules.qualities, rules);
  check_rows(study, "ancestries", rules.ancestries, rules);
  return rules;
}

/// The ready traits, which a study may name without defining them.
const Rows<Quality>& trait_library() {
  static const Rows<Quality> library = [] {
    Node tree = builtin_tree();
    merge(tree, trait_library_tree());
    Problems problems;
    Reader top(tree, "", problems);
    const Rules rules = read_rules(top, {});
    problems.throw_if_any();

    Rows<Quality> traits;
    for (const Node& trait : trait_library_tree().find("qualities")->children) {
      Quality& quality = traits[trait.key] = rules.qualities.at(trait.key);
      quality.is_free_if_innate = quality.cost_multiple != 1;
    }
    return traits;
  }();
  return library;
}

}  // namespace

Rules read_rules(Reader& study) { return read_rules(study, trait_library()); }

}  // namespace sandtable::detail

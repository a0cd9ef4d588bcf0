#include "study/read/read_rules.hpp"

#include <map>

#include <fmt/format.h>

#include "study/schema/rules_schema.hpp"

namespace sandtable::detail {
namespace {

/// Reads each ancestry after the one that it is `like`.
class AncestryReader {
 public:
  AncestryReader(const Node& table, Rules& rules, Problems& problems)
      : section_(table, "ancestries", problems), rules_(rules) {
    for (const Node& node : table.children) {
      unread_.emplace(node.key, &node);
      rules_.ancestries[node.key] = {};
    }
  }

  void read_all() {
    for (const Node& node : section_.node().children) {
      std::vector<const Node*> chain;
      for (auto next = unread_.find(node.key); next != unread_.end();
           next = unread_.find(model_of(*chain.back()))) {
        chain.push_back(next->second);
        unread_.erase(next);
      }
      for (; !chain.empty(); chain.pop_back()) read(*chain.back());
    }
  }

 private:
  [[nodiscard]] std::string model_of(const Node& node) const {
    const Node* like = node.find("like");
    return like != nullptr ? match_word(like->value, rules_.ancestries).value_or("") : "";
  }

  void read(Node node) {
    const Node* like = node.find("like");
    if (like != nullptr) {
      // A built-in ancestry that is made like another keeps none of its own numbers.
      std::erase_if(node.children, [](const Node& child) { return child.origin.is_builtin(); });
    }
    section_.within(node, [&](Reader& field) {
      Ancestry& ancestry = rules_.ancestries[node.key];
      std::string model;
      field.word("like", model, rules_.ancestries);
      if (read_.contains(model)) {
        ancestry = rules_.ancestries.at(model);
      } else if (!model.empty()) {
        field.complain(*node.find("like"), "makes a cycle: an ancestry cannot be like itself");
      } else if (node.find("like") == nullptr) {
        field.require({"attack", "damage", "defense", "health", "morale", "movement"},
                      ", or like = \"human\" to start from another");
      }
      schema::ancestry(field, ancestry, rules_.qualities);
    });
    read_.insert(node.key);
  }

  Reader section_;
  Rules& rules_;
  std::map<std::string, const Node*> unread_;
  std::set<std::string> read_;
};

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

}  // namespace

Rules read_rules(Reader& study) {
  Rules rules;
  study.rows("qualities", rules.qualities, schema::quality);
  study.table("rules", [&](Reader& field) {
    schema::rules(field, rules);
    check_losses(rules.us3d6.losses, field);
  });
  const Node& ancestries = *study.take("ancestries");
  if (study.holds_tables(ancestries, Node::Kind::table)) {
    AncestryReader(ancestries, rules, study.problems()).read_all();
  }
  return rules;
}

}  // namespace sandtable::detail

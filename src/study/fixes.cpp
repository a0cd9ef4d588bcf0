#include "study/fixes.hpp"

#include <algorithm>
#include <functional>

#include "base/text.hpp"
#include "study/formats/toml_out.hpp"
#include "study/read/read_rules.hpp"
#include "study/read/read_units.hpp"
#include "study/schema/phrase_checks.hpp"
#include "study/schema/rules_schema.hpp"
#include "study/schema/writer.hpp"

namespace sandtable::detail {
namespace {

constexpr std::string_view was_key = "was";

template <class Row>
Node all_keys_of(const Row& row, const Rules& rules) {
  Node keys;
  Writer field(keys, Writer::Defaults::spelled_out);
  if constexpr (std::same_as<Row, Ancestry>) {
    schema::ancestry(field, row, rules);
  } else {
    schema::quality(field, row, rules);
  }
  return keys;
}

class FixReader {
 public:
  FixReader(Reader& top, Reader& fixes, Rules& rules) : top_(top), fixes_(fixes), rules_(rules) {}

  void read_costs(std::vector<Unit>& units) {
    std::vector<std::string> names;
    fixes_.each("units", [&](Reader& row) {
      const std::string& name = row.node().key;
      for (const Node& key : row.node().children) row.take(key.key);
      const std::optional<std::size_t> index = index_of(name, units);
      if (!index) {
        const std::string why =
            "is none of the study's units" + row.problems().suggest(name, listed_names(units));
        // A saved price must not keep its unit from being taken out of the roster.
        if (row.node().find(was_key) == nullptr) return row.complain(why);
        return row.problems().note(
            row.node().origin,
            fmt::format("{} is left out, as it {}", dotted("fixes.units", name), why));
      }
      Unit& unit = units[*index];
      Node own;
      Writer(own).number("cost", unit.cost);
      const std::string path = dotted("fixes.units", name);
      const Node kept =
          still_in_force(row.node(), path, own, top_.node().find("units")->find(name));
      Reader field(kept, path, row.problems());
      field.number("cost", unit.build.given.cost, range::price);
      field.finish();
      unit.cost = unit.build.given.cost.value_or(unit.cost);
      if (!kept.children.empty()) names.push_back(name);
    });
    if (!names.empty())
      fixes_.problems().note(fixes_.node().find("units")->origin,
                             "its prices replace the study's own costs for " + some_of(names, 6));
  }

  void read() {
    fixes_.take("units");
    read_rows("ancestries", rules_.ancestries,
              [&](Reader& field, Ancestry& row) { schema::ancestry(field, row, rules_); });
    read_rows("qualities", rules_.qualities, [&](Reader& field, Quality& row) {
      schema::quality(field, row, rules_);
      row.is_ready_made = false;
    });
    Problems& problems = fixes_.problems();
    const bool is_read = problems.count() == 0;
    std::vector<std::string> names;
    for (const FixedRow& row : fixed_) {
      if (is_read) check_phrases(row.node, row.path, row.effects, rules_, problems);
      if (!row.node.children.empty()) names.push_back(row.name);
    }
    if (names.empty()) return;
    problems.note(fixed_.front().node.origin,
                  "its fixes replace the study's own numbers for " + some_of(names, 6) +
                      (lacks_was_ ? ", even those edited since, as they do not say what each was; "
                                    "take them out, and have balance write them again"
                                  : ""));
  }

 private:
  /// A row of `fixes`, and what it has changed.
  struct FixedRow {
    Node node;
    std::string path;
    std::string name;
    std::vector<Effect> effects;
  };

  template <class Row, class ReadKeys>
  void read_rows(const char* key, Rows<Row>& rows, ReadKeys read_keys) {
    fixes_.table(key, [&](Reader& table) {
      for (const Node& row : table.node().children) {
        table.take(row.key);
        const std::optional<std::string> name = match_word(row.key, rows);
        if (!name) {
          table.complain(row, fmt::format("is none of the study's {}{}", key,
                                          table.problems().suggest(row.key, rows.names())));
          continue;
        }
        const std::string path = dotted(dotted("fixes", key), row.typed_key());
        const Node* const section = top_.node().find(key);
        Node node = still_in_force(row, path, all_keys_of(rows[*name], rules_),
                                   section != nullptr ? section->find(*name) : nullptr);
        table.within(node, [&](Reader& field) { read_keys(field, rows[*name]); });
        fixed_.push_back({std::move(node), path, *name, rows[*name].effects});
      }
    });
  }

  /// The keys of `row` that no flag and no edit has overruled. `own` has the values that the study
  /// comes to, and `written`, which may be null, those that it gives in so many words.
  Node still_in_force(const Node& row, const std::string& path, const Node& own,
                      const Node* written) {
    const Node* const was = row.find(was_key);
    if (was != nullptr) check_was(*was, row, path);
    Node kept = row;
    std::erase_if(kept.children, [&](const Node& fix) {
      if (fix.key == was_key) return true;
      const Node* given = written != nullptr ? written->find(fix.key) : nullptr;
      if (given != nullptr && given->origin.is_builtin()) given = nullptr;
      const bool is_set_by_flag = given != nullptr && given->origin.line == 0;
      if (is_set_by_flag) return true;
      const Node* const replaced = was != nullptr ? was->find(fix.key) : nullptr;
      lacks_was_ = lacks_was_ || replaced == nullptr;
      if (replaced == nullptr || !contradicts(own, *replaced)) return false;
      if (!contradicts(own, fix)) return true;
      fixes_.problems().note(
          fix.origin,
          fmt::format("{} = {} is left out: it was to replace {}, and the study now has {}{}",
                      dotted(path, fix.key), toml_value(fix), toml_value(*replaced),
                      toml_value(*own.find(fix.key)),
                      given != nullptr ? " at " + given->origin.place() : ""));
      return true;
    });
    return kept;
  }

  void check_was(const Node& was, const Node& row, const std::string& path) {
    const auto is_fixed = [&](const Node& key) { return row.find(key.key) != nullptr; };
    if (was.kind == Node::Kind::table && std::ranges::all_of(was.children, is_fixed)) return;
    const std::string key = dotted(path, was_key);
    fixes_.problems().add(
        was.origin,
        key +
            ": must have the old values of keys beside it, as in damage = 5, was = { damage = 6 }",
        key);
  }

  Reader& top_;
  Reader& fixes_;
  Rules& rules_;
  std::vector<FixedRow> fixed_;
  bool lacks_was_ = false;
};

/// The keys of a row under any one of the rules.
using KeysIn = std::function<Node(const Rules&)>;

/// `keys_for(keys_in)` gives what to write of each ancestry and quality, which may be nothing.
Node rows_tree(const Rules& rules,
               const std::function<std::vector<Node>(const KeysIn&)>& keys_for) {
  Node tree;
  const auto add_table = [&](const char* table_key, auto rows) {
    Node table = Node::table(table_key);
    for (const std::string& name : (rules.*rows).names()) {
      Node row = Node::table(name);
      row.children =
          keys_for([&](const Rules& of) { return all_keys_of((of.*rows).at(name), of); });
      if (!row.children.empty()) table.children.push_back(std::move(row));
    }
    if (!table.children.empty()) tree.children.push_back(std::move(table));
  };
  add_table("ancestries", &Rules::ancestries);
  add_table("qualities", &Rules::qualities);
  return tree;
}

}  // namespace

void read_fixes(Reader& top, Rules& rules) {
  top.table("fixes", [&](Reader& fixes) { FixReader(top, fixes, rules).read(); });
}

void read_fixed_costs(Reader& top, Study& study) {
  const Node* const table = top.node().find("fixes");
  if (table == nullptr || top.problems().count() > 0) return;
  Reader fixes(*table, "fixes", top.problems());
  FixReader(top, fixes, study.rules).read_costs(study.units);
}

std::string fixed_costs_toml(const Node& tree, const Study& study,
                             const std::map<std::size_t, Gold>& costs) {
  std::string text = "\n[fixes.units]\n";
  for (std::size_t index = 0; index < study.units.size(); ++index) {
    const Unit& unit = study.units[index];
    Problems unheard;
    Reader field(tree.find("units")->children.at(index), "", unheard);
    const Gold own = read_unit(field, study.rules, unit.name).cost;
    if (!costs.contains(index) && unit.cost == own) continue;
    text += fmt::format("{} = {{ cost = {}, {} = {{ cost = {} }} }}\n", toml_key(unit.name),
                        costs.contains(index) ? costs.at(index) : unit.cost, was_key, own);
  }
  return text;
}

Rules rules_before_fixes(const Node& study) {
  Problems problems;
  Reader top(study, "", problems);
  return read_rules(top);
}

Node changes_tree(const Rules& rules, const Rules& changed) {
  return rows_tree(rules, [&](const KeysIn& keys_in) {
    const Node before = keys_in(rules);
    std::vector<Node> keys = keys_in(changed).children;
    std::erase_if(keys, [&](const Node& key) { return !contradicts(before, key); });
    return keys;
  });
}

std::string fixes_toml(const Rules& own, const Rules& in_force, const Rules& fixed) {
  const Node fixes = rows_tree(own, [&](const KeysIn& keys_in) {
    const Node before = keys_in(own);
    const Node now = keys_in(in_force);
    std::vector<Node> keys = keys_in(fixed).children;
    std::erase_if(
        keys, [&](const Node& key) { return !contradicts(before, key) && !contradicts(now, key); });
    Node was = Node::table(std::string(was_key));
    for (const Node& key : keys) was.children.push_back(*before.find(key.key));
    if (!keys.empty()) keys.push_back(std::move(was));
    return keys;
  });
  std::string text;
  for (const Node& table : fixes.children) {
    text += fmt::format("\n[fixes.{}]\n", table.key);
    for (const Node& row : table.children)
      text += fmt::format("{} = {}\n", toml_key(row.key), toml_value(row));
  }
  return text;
}

}  // namespace sandtable::detail

#include "study/read/namesakes.hpp"

#include <algorithm>
#include <array>
#include <functional>

#include <fmt/format.h>

#include "base/contains.hpp"
#include "base/text.hpp"
#include "study/formats/toml_out.hpp"
#include "study/read/merge.hpp"
#include "study/read/read_armies.hpp"
#include "study/schema/resolved.hpp"

namespace sandtable::detail {
namespace {

struct NamedTable {
  std::string_view key;
  std::string_view uses;  ///< The keys whose values name its rows.
  /// Effects name ancestries and qualities, in any file, so those cannot be given other names.
  bool is_vocabulary = false;
};

// Each is before those that use it, since a new name makes its users differ too.
constexpr std::array named_tables{
    NamedTable{"qualities", "qualities", true},
    NamedTable{"ancestries", "ancestry", true},
    NamedTable{"terrain", "", true},
    NamedTable{"units",
               "units unit deploy a b force against opponents require cap exclude targets guards "
               "a_destroys b_destroys"},
    NamedTable{"armies", "a b against"},
    NamedTable{"fighters", "a b"},
    NamedTable{"matchups", "matchup"}};

using IsName = std::function<bool(const std::string&)>;

/// Gives the name that is to stand in the place of one.
using Rename = std::function<std::string(const std::string&)>;

/// An item is a name, or a count and a name.
void rename_in_list(Node& list, const IsName& is_name, const Rename& rename) {
  const auto name_in = [&](const std::string& item) {
    return is_name(item) ? item : count_and_name(item).second;
  };
  const bool is_one = list.is_scalar() && is_name(name_in(list.value));
  Problems unheard;
  std::vector<Node> items = is_one ? std::vector{list} : Reader(list, "", unheard).items_of(list);
  bool has_changed = false;
  for (Node& item : items) {
    const std::string name = name_in(item.value);
    const std::string next = rename(is_name(name) ? name : item.value);
    if (!is_name(name) || next == name) continue;
    item.value.replace(item.value.rfind(name), name.size(), next);
    has_changed = true;
  }
  if (!has_changed) return;
  if (is_one) {
    list.value = items.front().value;
  } else {
    list = {Node::Kind::list, list.key, list.spelling, "", std::move(items), list.origin};
  }
}

void rename_uses(Node& node, std::span<const std::string> keys, const IsName& is_name,
                 const Rename& rename) {
  for (Node& child : node.children) {
    if (child.kind != Node::Kind::table && contains(keys, child.key)) {
      rename_in_list(child, is_name, rename);
    } else {
      rename_uses(child, keys, is_name, rename);
    }
  }
}

/// A match-up that has no name is known by its sides.
void rekey_matchups(Node& document) {
  Node* const table = document.find("matchups");
  if (table == nullptr) return;
  for (Node& matchup : table->children) {
    const Node* const a = matchup.find("a");
    const Node* const b = matchup.find("b");
    if (a != nullptr && b != nullptr && matchup.find("name") == nullptr)
      matchup.key = default_matchup_name(a->value, b->value);
  }
}

using File = Namesakes::File;
using History = Namesakes::History;

bool is_from(const File& file, const Node& row) { return file.sees.contains(*row.origin.file); }

/// Empty if no part passes the test.
std::optional<Node> merged(std::span<const Node> parts, const auto& test) {
  std::optional<Node> row;
  for (const Node& part : parts) {
    if (!test(part)) continue;
    if (row) {
      merge(*row, part);
    } else {
      row = part;
    }
  }
  return row;
}

Node& table_in(Node& document, std::string_view key) {
  Node* const found = document.find(key);
  return found != nullptr
             ? *found
             : document.children.emplace_back(Node::table(std::string(key), document.origin));
}

/// One table of one file.
class TablePass {
 public:
  TablePass(const NamedTable& kind, const File& file, Namesakes::Histories& histories,
            Problems& problems)
      : kind_(kind), file_(file), histories_(histories), problems_(problems) {}

  void tell_apart(Node& document, Node& study) {
    follow_includes(document);
    const std::set<std::string> own = add_to_histories(document);
    for (const std::string& name : own) {
      History& history = histories_.at(name);
      Node row = merged(history.parts, std::bind_front(is_from, std::cref(file_))).value();
      if (!history.owner) {
        history.owner = {file_, std::move(row)};
      } else if (is_rival_of(history)) {
        kind_.is_vocabulary ? reconcile(row, history, document)
                            : set_apart(std::move(row), history, document, study);
      }
    }
    rename_in(document);
  }

 private:
  /// A row that one of its includes has had to rename is the one that the file means.
  void follow_includes(Node& document) {
    for (const auto& [name, history] : histories_) {
      for (const auto& [file, new_name] : history.new_names) {
        if (file_.sees.contains(file) && !file_.sees.contains(history.owner->file.name))
          renamed_[name] = new_name;
      }
    }
    rename_in(document);
  }

  /// Returns the names of its own rows.
  std::set<std::string> add_to_histories(Node& document) {
    std::set<std::string> own;
    const Node* const table = document.find(kind_.key);
    for (const Node& row :
         table != nullptr ? std::span(table->children) : std::span<const Node>()) {
      if (row.kind != Node::Kind::table) continue;
      histories_[row.key].parts.push_back(row);
      if (file_.is_saved) own.insert(row.key);
    }
    const auto is_known = [&](const std::string& name) {
      const auto found = histories_.find(name);
      return found != histories_.end() &&
             std::ranges::any_of(found->second.parts, std::bind_front(is_from, std::cref(file_)));
    };
    rename_uses(document, split(kind_.uses, " "), is_known, [&](const std::string& name) {
      const std::string key = kind_.is_vocabulary ? fold(name) : name;
      if (is_known(key)) own.insert(key);
      return name;
    });
    return own;
  }

  /// Whether this file's side has said something of the row that the owner's has not.
  [[nodiscard]] bool is_only_ours(const Node& part, const History& history) const {
    return is_from(file_, part) && !is_from(history.owner->file, part);
  }

  [[nodiscard]] bool is_rival_of(const History& history) const {
    return !file_.sees.contains(history.owner->file.name) &&
           std::ranges::any_of(history.parts,
                               [&](const Node& part) { return is_only_ours(part, history); });
  }

  void reconcile(const Node& row, History& history, Node& document) {
    const Node& theirs = history.owner->row;
    const auto is_at_odds = std::bind_front(contradicts, std::cref(theirs));
    if (std::ranges::none_of(row.children, is_at_odds)) return;
    const std::string path = dotted(kind_.key, row.typed_key());
    const Origin& origin = history.parts.back().origin;
    if (file_.is_saved == history.owner->file.is_saved) {
      return problems_.add(
          origin,
          fmt::format(
              "{}: {} has other values for it, and each file uses its own; rename one, or have "
              "{} include {} if it is meant to change that",
              path, theirs.origin.place(), in_quotes(file_.name),
              in_quotes(history.owner->file.name)),
          path);
    }
    // What was saved is only a copy, which must not beat an edit.
    if (!file_.is_saved) return;
    if (Node* const copy = table_in(document, kind_.key).find(row.key))
      std::erase_if(copy->children, is_at_odds);
    problems_.note(origin, fmt::format("{} is a saved copy, so the values at {} win", path,
                                       theirs.origin.place()));
  }

  void set_apart(Node row, History& history, Node& document, Node& study) {
    if (flatten(row) == flatten(history.owner->row)) return;
    const std::string name = row.key;
    std::string new_name = name;
    for (int number = 2; histories_.contains(new_name); ++number)
      new_name = fmt::format("{} {}", name, number);
    row.origin = history.parts.back().origin;
    problems_.note(row.origin, fmt::format("{} is not the one at {}, so this one is called {}",
                                           dotted(kind_.key, name),
                                           history.owner->row.origin.place(), in_quotes(new_name)));

    std::erase_if(history.parts, [&](const Node& part) { return is_only_ours(part, history); });
    if (Node* const theirs = table_in(study, kind_.key).find(name))
      *theirs = merged(history.parts, [](const Node&) { return true; }).value();

    Node& ours = table_in(document, kind_.key);
    ours.erase(name);
    ours.children.push_back(row);
    row.key = history.new_names[file_.name] = renamed_[name] = new_name;
    histories_[new_name] = {{row}, {{file_, row}}};
  }

  void rename_in(Node& document) {
    if (renamed_.empty()) return;
    const auto is_renamed = [&](const std::string& name) { return renamed_.contains(name); };
    rename_uses(document, split(kind_.uses, " "), is_renamed, [&](const std::string& name) {
      return is_renamed(name) ? renamed_.at(name) : name;
    });
    for (Node& row : table_in(document, kind_.key).children) {
      if (!is_renamed(row.key)) continue;
      row.key = renamed_.at(row.key);
      if (kind_.key != "matchups") continue;
      row.erase("name");
      row.children.push_back(Node::text("name", row.key, row.origin));
    }
    rekey_matchups(document);
    renamed_.clear();
  }

  const NamedTable& kind_;
  const File& file_;
  Namesakes::Histories& histories_;
  Problems& problems_;
  std::map<std::string, std::string> renamed_;
};

}  // namespace

void Namesakes::tell_apart(Node& document, const File& file, Node& study, Problems& problems) {
  files_[file.name] = file;
  for (const NamedTable& kind : named_tables) {
    const Node* const table = document.find(kind.key);
    if (table == nullptr || table->kind == Node::Kind::table)
      TablePass(kind, file, tables_[std::string(kind.key)], problems).tell_apart(document, study);
  }
}

void Namesakes::note_changes(Problems& problems) const {
  for (const auto& [table, histories] : tables_) {
    for (const auto& [name, history] : histories) {
      const Node& first = history.parts.front();
      const Node& last = history.parts.back();
      const File& later = files_.at(*last.origin.file);
      const auto is_news = [&](const Node& key) {
        return first.find(key.key) == nullptr || contradicts(first, key);
      };
      if (is_from(later, first) || (later.is_saved && history.owner->file.name != later.name) ||
          std::ranges::none_of(last.children, is_news))
        continue;
      problems.note(last.origin,
                    fmt::format("{} changes the one at {}; if they are two, rename one",
                                dotted(table, name), first.origin.place()));
    }
  }
}

}  // namespace sandtable::detail

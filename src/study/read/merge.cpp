#include "study/read/merge.hpp"

#include <algorithm>
#include <array>
#include <iterator>
#include <map>
#include <utility>

#include <fmt/format.h>

#include "base/contains.hpp"
#include "base/text.hpp"
#include "study/schema/spelling.hpp"

namespace sandtable::detail {
namespace {

/// Marks `matchups = []`, which clears the match-ups before it.
constexpr std::string_view emptied = "[]";

void respell(Node& node, std::string key) {
  if (key != node.key) node.spelling = std::exchange(node.key, std::move(key));
}

void refuse_repeats(Node& table, std::string_view advice, Problems& problems) {
  std::map<std::string, const Node*, std::less<>> seen;
  std::vector<Node> kept;
  kept.reserve(table.children.size());
  for (Node& child : table.children) {
    const auto [first, is_new] = seen.try_emplace(child.key, nullptr);
    if (is_new) {
      first->second = &kept.emplace_back(std::move(child));
    } else {
      const int line = first->second->origin.line;
      problems.add(child.origin,
                   fmt::format("{} is already given{}; {}", in_quotes(child.typed_key()),
                               line > 0 ? fmt::format(" on line {}", line) : "", advice),
                   child.key);
    }
  }
  table.children = std::move(kept);
}

/// True for a table whose keys are vocabulary that a study may add to.
bool holds_rows(const Node& table) {
  constexpr auto tables =
      words("ancestries", "qualities", "terrain", "veterancy", "melee", "ranged", "armor",
            "engines", "equipment", "losses", "types", "weapon_tiers", "armor_tiers");
  return contains(tables, table.key);
}

/// True for a table whose keys stay as their author typed them.
bool holds_names(const Node& table) {
  constexpr auto tables = words("units", "armies", "fighters", "matchups");
  return contains(tables, table.key);
}

std::string row_name(const Node& row, const Node* builtin, Problems& problems) {
  std::string name = fold(row.key);
  if (builtin == nullptr) return name;
  const auto is_builtin = [&](const std::string& word) { return builtin->find(word) != nullptr; };
  if (const auto known = match_spelling(row.key, is_builtin)) return *known;
  for (const Node& other : builtin->children) {
    if (other.key.size() < 3 || !is_slip_for(name, other.key)) continue;
    problems.note(row.origin, fmt::format("{} is new to {}; did you mean \"{}\"?",
                                          in_quotes(row.key), builtin->key, other.key));
  }
  return name;
}

/// What the keys of a table are.
enum class Keys : std::uint8_t { ours, rows, names };

Keys keys_of(const Node& table) {
  if (contains(words("plans", "pin", "units"), table.key)) return Keys::names;
  return holds_rows(table) ? Keys::rows : Keys::ours;
}

void respell_children(Node& table, const Node* builtin, Keys keys, Problems& problems) {
  if (table.kind != Node::Kind::table || keys == Keys::names) return;
  for (Node& child : table.children) {
    respell(child,
            keys == Keys::rows ? row_name(child, builtin, problems) : standard_key(child.key));
  }
  refuse_repeats(table, "letter case, spaces and other spellings do not make a new key", problems);
}

void normalise_tree(Node& node, const Node* builtin, Keys keys, Problems& problems) {
  respell_children(node, builtin, keys, problems);
  for (Node& child : node.children) {
    normalise_tree(child, builtin != nullptr ? builtin->find(child.key) : nullptr,
                   keys == Keys::ours ? keys_of(child) : Keys::ours, problems);
  }
}

void key_matchups_by_name(Node& list, Problems& problems) {
  list.kind = Node::Kind::table;
  if (list.children.empty()) list.value = emptied;
  for (Node& matchup : list.children) {
    const auto text_of = [&](const char* key) {
      const Node* node = matchup.find(key);
      return node != nullptr ? node->value : "?";
    };
    const Node* name = matchup.find("name");
    matchup.key = name != nullptr ? name->value : default_matchup_name(text_of("a"), text_of("b"));
  }
  refuse_repeats(list, "give each match-up a name of its own", problems);
}

}  // namespace

void normalise(Node& document, const Node& builtin, Problems& problems) {
  respell_children(document, &builtin, Keys::ours, problems);
  for (Node& section : document.children) {
    if (!holds_names(section)) {
      normalise_tree(section, builtin.find(section.key), keys_of(section), problems);
      continue;
    }
    for (Node& named : section.children) normalise_keys(named, problems);
    if (section.key == "matchups" && section.kind == Node::Kind::list) {
      key_matchups_by_name(section, problems);
    }
  }
}

void normalise_keys(Node& table, Problems& problems) {
  normalise_tree(table, nullptr, Keys::ours, problems);
}

void merge(Node& base, Node overlay) {
  if (base.kind == Node::Kind::list && overlay.kind == base.kind && base.key == "expect" &&
      !overlay.children.empty()) {
    std::ranges::move(overlay.children, std::back_inserter(base.children));
    return;
  }
  if (base.kind != Node::Kind::table || overlay.kind != Node::Kind::table ||
      overlay.value == emptied) {
    base = std::move(overlay);
    return;
  }
  if (base.origin.is_builtin()) base.origin = overlay.origin;
  std::map<std::string, Node*, std::less<>> unmerged;
  for (Node& child : overlay.children) unmerged.emplace(child.key, &child);
  std::vector<bool> merged(overlay.children.size());
  for (Node& child : base.children) {
    const auto match = unmerged.find(child.key);
    if (match == unmerged.end()) continue;
    merged[static_cast<std::size_t>(match->second - overlay.children.data())] = true;
    merge(child, std::move(*match->second));
  }
  for (std::size_t i = 0; i < merged.size(); ++i) {
    if (!merged[i]) base.children.push_back(std::move(overlay.children[i]));
  }
}

std::string default_matchup_name(std::string_view a, std::string_view b) {
  return fmt::format("{} vs {}", a, b);
}

}  // namespace sandtable::detail

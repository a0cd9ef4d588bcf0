#include "study/formats/toml_out.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace sandtable::detail {
namespace {

// `printable` spells control characters as TOML does.
std::string toml_string(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    if (c == '"' || c == '\\') escaped += '\\';
    escaped += c;
  }
  return '"' + printable(escaped) + '"';
}

bool is_table(const Node& node) { return node.kind == Node::Kind::table; }

/// A table of tables that hold only values, which reads best as one line a row.
bool is_rows(const Node& table) {
  return std::ranges::all_of(table.children, [](const Node& row) {
    return is_table(row) && std::ranges::none_of(row.children, is_table);
  });
}

void write_table(const Node& table, const std::string& path, const Commentary& comment,
                 std::string& out) {
  const auto end_line = [&](const std::string& about) {
    const std::string remark = comment(about, about == path);
    out += remark.empty() ? "\n" : "  # " + remark + "\n";
  };
  if (!path.empty()) {
    out += "\n[" + path + "]";
    end_line(path);
  }
  const bool rows = !path.empty() && is_rows(table);
  for (const Node& child : table.children) {
    if (is_table(child) && !rows) continue;
    out += toml_key(child.key) + " = " + toml_value(child);
    end_line(dotted(path, child.key));
  }
  for (const Node& child : table.children) {
    if (is_table(child) && !rows) write_table(child, dotted(path, child.key), comment, out);
  }
}

}  // namespace

std::string toml_key(std::string_view key) {
  constexpr std::string_view bare =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-";
  const bool is_bare = !key.empty() && key.find_first_not_of(bare) == std::string_view::npos;
  return is_bare ? std::string(key) : toml_string(key);
}

std::string dotted(std::string_view parent, std::string_view key) {
  return parent.empty() ? toml_key(key) : std::string(parent) + '.' + toml_key(key);
}

std::string toml_value(const Node& node) {
  if (node.kind == Node::Kind::text) return toml_string(node.value);
  if (node.is_scalar()) return node.value;
  std::vector<std::string> items;
  items.reserve(node.children.size());
  for (const Node& child : node.children) {
    items.push_back((is_table(node) ? toml_key(child.key) + " = " : "") + toml_value(child));
  }
  if (!is_table(node)) return '[' + join(items, ", ") + ']';
  return items.empty() ? "{}" : "{ " + join(items, ", ") + " }";
}

bool contradicts(const Node& table, const Node& key) {
  const Node* const own = table.find(key.key);
  return own != nullptr && toml_value(*own) != toml_value(key);
}

std::string to_toml(const Node& root, const Commentary& comment) {
  std::string out;
  write_table(root, "", comment, out);
  return out;
}

}  // namespace sandtable::detail

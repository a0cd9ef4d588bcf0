#include "study/formats/toml_in.hpp"

#include <algorithm>
#include <optional>
#include <set>

#include <fmt/format.h>
#include <toml++/toml.h>

#include "base/limits.hpp"
#include "base/text.hpp"

namespace sandtable::detail {
namespace {

[[noreturn]] void refuse_nesting(const Origin& origin) {
  throw InputError({origin.problem(
      fmt::format("keys and values nest deeper than the limit of {}", limits::nesting))});
}

/// The length of the comment or string that `text` starts with, or else 1.
std::size_t token_length(std::string_view text) {
  const char first = text.front();
  if (first == '#') return std::min(text.find('\n'), text.size());
  if (first != '"' && first != '\'') return 1;
  const std::string quote(text.starts_with(std::string(3, first)) ? 3 : 1, first);
  std::size_t end = quote.size();
  while (end < text.size() && !text.substr(end).starts_with(quote)) {
    end += text[end] == '\\' && first == '"' ? 2U : 1U;
  }
  // A string in triple quotes may end in quotes of its own.
  return std::min(quote.size() == 1 ? end + 1 : text.find_first_not_of(first, end), text.size());
}

int change_in_depth(char c) {
  if (c == '[' || c == '{') return 1;
  return c == ']' || c == '}' ? -1 : 0;
}

/// The first `separator` outside quotes and brackets, or else the end.
std::size_t find_outside(std::string_view text, char separator) {
  std::size_t at = 0;
  for (int brackets = 0; at < text.size() && (text[at] != separator || brackets > 0);
       at += token_length(text.substr(at)))
    brackets += change_in_depth(text[at]);
  return at;
}

// toml++ recurses once for each part of a dotted key and sets no limit, so this must come before
// it.
void check_nesting(std::string_view text, const Origin& origin) {
  int brackets = 0;
  int dots = 0;
  for (std::size_t at = 0; at < text.size(); at += token_length(text.substr(at))) {
    const char c = text[at];
    brackets = std::max(0, brackets + change_in_depth(c));
    if (c == '.') ++dots;
    if (c == '=' || c == ',' || c == '\n') dots = 0;
    if (std::max(brackets, dots) > limits::nesting) {
      refuse_nesting(
          origin.at_line(1 + static_cast<int>(std::ranges::count(text.substr(0, at), '\n'))));
    }
  }
}

/// The line and whole part of each number that is written as 60.000 is. Its double would hide that
/// it may mean thousands.
std::set<std::pair<int, std::string>> numbers_like_thousands(std::string_view text) {
  std::set<std::pair<int, std::string>> found;
  int line = 1;
  for (std::size_t end = text.find(".000"); end != std::string_view::npos;
       end = text.find(".000")) {
    const std::string_view before = text.substr(0, end);
    line += static_cast<int>(std::ranges::count(before, '\n'));
    found.emplace(line, before.substr(before.find_last_not_of("0123456789") + 1));
    text.remove_prefix(end + 4);
  }
  return found;
}

class Converter {
 public:
  Converter(std::string_view text, const Origin& origin, bool has_lines)
      : origin_(origin), has_lines_(has_lines), like_thousands_(numbers_like_thousands(text)) {}

  [[nodiscard]] Node convert(const toml::node& from, int depth = 0) const {
    Node node;
    node.origin = origin_.at_line(has_lines_ ? static_cast<int>(from.source().begin.line) : 0);
    if (depth > limits::nesting) refuse_nesting(node.origin);
    if (const auto* table = from.as_table()) {
      convert_table(*table, depth, node);
    } else if (const auto* list = from.as_array()) {
      node.kind = Node::Kind::list;
      node.children.reserve(list->size());
      for (const toml::node& item : *list) node.children.push_back(convert(item, depth + 1));
    } else {
      convert_scalar(from, node);
    }
    return node;
  }

 private:
  // toml++ keeps keys sorted, and the reports follow the order of the file.
  void convert_table(const toml::table& table, int depth, Node& node) const {
    std::vector<std::pair<const toml::key*, const toml::node*>> entries;
    for (const auto& [key, value] : table) entries.emplace_back(&key, &value);
    std::ranges::sort(entries, std::less(),
                      [](const auto& entry) { return entry.first->source().begin; });
    node.children.reserve(entries.size());
    for (const auto& [key, value] : entries) {
      node.children.push_back(convert(*value, depth + 1));
      node.children.back().key = key->str();
    }
  }

  void convert_scalar(const toml::node& from, Node& node) const {
    node.kind = Node::Kind::number;
    if (const auto* whole = from.as_integer()) {
      node.value = std::to_string(whole->get());
    } else if (const auto* real = from.as_floating_point()) {
      // The shortest text for a double is the text that was typed, up to 15 digits.
      node.value = fmt::format("{}", real->get());
      const std::size_t typed = from.source().end.column - from.source().begin.column;
      if (typed == node.value.size() + 4 && node.value.size() <= 3 &&
          !node.value.starts_with('-') &&
          like_thousands_.contains({static_cast<int>(from.source().begin.line), node.value}))
        node.value += ".000";
    } else if (const auto* flag = from.as_boolean()) {
      node.kind = Node::Kind::boolean;
      node.value = flag->get() ? "true" : "false";
    } else if (const auto* text = from.as_string()) {
      node.kind = Node::Kind::text;
      node.value = text->get();
    } else {
      throw InputError({node.origin.problem("no key takes a date or a time; put text in quotes")});
    }
  }

  const Origin& origin_;
  bool has_lines_;
  std::set<std::pair<int, std::string>> like_thousands_;
};

std::string_view line_of(std::string_view text, std::size_t number) {
  for (; number > 1 && text.find('\n') != std::string_view::npos; --number) {
    text.remove_prefix(text.find('\n') + 1);
  }
  return trim(text.substr(0, text.find('\n')));
}

std::string hint_for(std::string_view line, std::string_view complaint) {
  const auto has = [](std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
  };
  if (has(line, "“") || has(line, "”")) return "; use straight quotes";
  if (has(line, "\u00A0")) return "; it holds a no-break space, which must be a plain one";
  if (has(line, "\r")) return "; save it with Windows or Unix line ends";
  if (has(complaint, "escape")) return "; write a Windows path with /, or in 'single quotes'";
  if (has(complaint, "redefine")) return "";
  if (!has(line, "=") && !line.starts_with('[')) return "; a comment starts with #";
  if (has(complaint, "parsing key") || has(complaint, "table header") || has(complaint, "root")) {
    return "; a name with spaces or letters outside A to Z needs quotes, as in [units.\"Stráž\"]";
  }
  return "; words need quotes, as in armor = \"heavy\", and numbers are written as 1000 or 2.5";
}

std::optional<Node> try_one_line(const std::string& line, const Origin& origin) {
  if (line.find('\n') != std::string::npos) return std::nullopt;
  check_nesting(line, origin);
  try {
    return Converter(line, origin, false).convert(toml::parse(line));
  } catch (const toml::parse_error&) {
    return std::nullopt;
  }
}

}  // namespace

Node parse_toml(std::string_view text, const Origin& origin) {
  check_nesting(text, origin);
  try {
    return Converter(text, origin, true).convert(toml::parse(text));
  } catch (const toml::parse_error& error) {
    const auto number = error.source().begin.line;
    const std::string_view line = line_of(text, number);
    throw InputError(
        {origin.at_line(static_cast<int>(number))
             .problem(fmt::format("{} is not valid TOML ({}){}", in_quotes(line),
                                  error.description(), hint_for(line, error.description())))});
  }
}

std::vector<std::string> split_toml(std::string_view text, char separator) {
  std::vector<std::string> pieces;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t length = find_outside(text.substr(start), separator);
    pieces.emplace_back(trim(text.substr(start, length)));
    start += length + 1;
  }
  return pieces;
}

Node parse_setting(std::string_view setting, const Origin& origin) {
  const std::size_t equals = find_outside(setting, '=');
  const std::string key(setting.substr(0, equals));
  std::optional<Node> tree = try_one_line(key + "= 0", origin);
  if (equals == setting.size() || !tree || tree->children.empty()) {
    throw InputError({origin.problem(
        (equals == setting.size() ? in_quotes(setting) + " is not KEY=VALUE"
                                  : in_quotes(key) + " cannot be the key of KEY=VALUE") +
        "; a name with spaces or letters outside A to Z needs quotes, as in "
        "'matchups.\"guard vs herd\".distance=3'")});
  }
  Node* leaf = &*tree;
  while (!leaf->children.empty()) leaf = &leaf->children.front();

  const std::string value(trim(setting.substr(equals + 1)));
  // The brackets keep a # from silently turning the rest of the value into a comment.
  std::optional<Node> typed = try_one_line("value = [" + value + "]", origin);
  const bool is_one_value = typed && typed->children.size() == 1 &&
                            typed->children.front().children.size() == 1 && !value.ends_with(',');
  Node node = is_one_value ? std::move(typed->children.front().children.front())
                           : Node::text("", value, origin);
  node.key = leaf->key;
  *leaf = std::move(node);
  return std::move(*tree);
}

}  // namespace sandtable::detail

#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "sandtable/base/errors.hpp"

namespace sandtable::detail {

struct Form;

/// Where a value was written.
struct Origin {
  std::shared_ptr<const std::string> file;  ///< A path or a flag. Null for the built-in rules.
  int line = 0;
  int row = 0;  ///< These two are for a cell of a sheet, and otherwise 0.
  int column = 0;

  static Origin named(std::string_view name) { return {std::make_shared<const std::string>(name)}; }
  [[nodiscard]] Origin at_line(int number) const { return {file, number}; }
  [[nodiscard]] bool is_builtin() const { return file == nullptr; }
  /// "study.toml:12", for a message that names a second place.
  [[nodiscard]] std::string place() const;
  [[nodiscard]] Problem problem(std::string message, std::string key = "") const;
};

/// A study as a tree that keeps its author's order and each value's place. Files, flags and unit
/// words all become one of these, so they are merged and validated by the same code.
struct Node {
  enum class Kind : std::uint8_t { table, list, text, number, boolean };

  Kind kind = Kind::table;
  std::string key;       ///< Empty in a list.
  std::string spelling;  ///< The key as typed, where `key` has been normalised to something else.
  std::string value;     ///< Numbers and booleans too, as text.
  std::vector<Node> children;
  Origin origin;
  Form* form = nullptr;  ///< If set, whoever reads this table lists its keys there.

  static Node text(std::string key, std::string value, Origin origin) {
    return {Kind::text, std::move(key), "", std::move(value), {}, std::move(origin)};
  }
  static Node table(std::string key, Origin origin = {}) {
    return {Kind::table, std::move(key), "", "", {}, std::move(origin)};
  }

  [[nodiscard]] bool is_scalar() const { return kind != Kind::table && kind != Kind::list; }
  [[nodiscard]] const std::string& typed_key() const { return spelling.empty() ? key : spelling; }

  [[nodiscard]] const Node* find(std::string_view child) const {
    for (const Node& node : children) {
      if (node.key == child) return &node;
    }
    return nullptr;
  }
  [[nodiscard]] Node* find(std::string_view child) {
    return const_cast<Node*>(std::as_const(*this).find(child));
  }
  void erase(std::string_view child) {
    std::erase_if(children, [&](const Node& node) { return node.key == child; });
  }
};

/// The complaint, if the document's `format` is past the latest that this version reads.
std::optional<Problem> newer_format_in(const Node& document, int latest);

}  // namespace sandtable::detail

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sandtable/rules/vocabulary.hpp"
#include "study/formats/node.hpp"
#include "study/schema/ranges.hpp"

namespace sandtable::detail {

/// One key that a table may have, as its Reader asked for it.
struct FormKey {
  enum class Kind : std::uint8_t {
    text,
    whole,
    number,
    damage,  ///< A whole number, or dice.
    flag,
    choice,
    choices,
    portion,  ///< 21 or "45%".
    percent,
    effects,
    texts,
    counts,  ///< Units, as in "3 x guard".
    table,
    rows,  ///< Tables by name.
    list   ///< Tables in order.
  };

  std::string key;
  Kind kind = Kind::text;
  std::optional<Range> range{};
  std::vector<std::string> choices{};  ///< Or the keys of its rows.
  /// Those of the choices that the table's other keys rule out.
  std::vector<std::string> barred{};
  /// The tables whose names it takes, such as "ancestries".
  std::vector<std::string_view> names{};
  /// Its one child, if it has any, is the value in force, in the standard spelling.
  Node in_force{};
  /// What the study has for it, unless that is a table.
  std::optional<Node> given{};
  Origin origin{};  ///< Of that, or of its table.
  std::vector<std::string> problems{};
};

/// What a Reader did with one table: enough for a front end to let someone fill it in.
struct Form {
  bool lists_only_given =
      false;  ///< It then has no choices either, and stays as small as its table.
  std::vector<FormKey> keys{};
  std::vector<std::string> problems{};  ///< Those of no one key.
};

// clang-format off
template <> struct Words<FormKey::Kind> { static constexpr auto list = words("text", "whole", "number", "damage", "flag", "choice", "choices", "portion", "percent", "effects", "texts", "counts", "table", "rows", "list"); };
// clang-format on

}  // namespace sandtable::detail

#pragma once

#include <concepts>
#include <optional>
#include <set>
#include <string>
#include <type_traits>
#include <vector>

#include "sandtable/rules/fighter.hpp"
#include "sandtable/rules/unit.hpp"
#include "study/formats/node.hpp"
#include "study/formats/problems.hpp"
#include "study/schema/hints.hpp"
#include "study/schema/ranges.hpp"
#include "study/schema/spelling.hpp"

namespace sandtable::detail {

/// Reads one table of a study into typed values. A key that is absent or wrong leaves its value as
/// it was, and whatever is wrong goes to Problems. `Writer` has the same calls, for the way back.
class Reader {
 public:
  /// `path` is the table's dotted key.
  Reader(const Node& table, std::string path, Problems& problems);

  /// Reports the keys that no call has asked for.
  void finish();

  template <class Number>
  void number(std::string_view key, Number& value, const Range& range) {
    if (const Node* node = take(key)) read_number(*node, value, range);
  }

  /// A number that may be written "Tier 3".
  void tier(std::string_view key, int& value, const Range& range);

  void dice(std::string_view key, Dice& value);

  template <class Flag>
  void flag(std::string_view key, Flag& value) {
    const Node* node = take(key);
    if (node == nullptr) return;
    if (const auto flag = match_boolean(node->value)) {
      value = *flag;
    } else {
      complain(*node, "must be true or false");
    }
  }

  template <class Enum>
  void choice(std::string_view key, Enum& value) {
    if (const Node* node = take(key)) value = read_choice<Enum>(*node, *node).value_or(value);
  }

  template <class Enum>
  void choice(std::string_view key, std::optional<Enum>& value) {
    if (const Node* node = take(key)) value = read_choice<Enum>(*node, *node);
  }

  /// A choice that best play makes, unless the study does.
  template <class Enum>
  void preference(std::string_view key, Enum& value, bool& insists) {
    choice(key, value);
    insists = table_.find(key) != nullptr && value == Enum{};
  }

  template <class Enum>
  void choices(std::string_view key, std::vector<Enum>& values) {
    list(key, values,
         [&](const Node& item, const Node& of) { return read_choice<Enum>(item, of); });
  }

  /// The name of one of `rows`.
  template <class Word, class Row>
  void word(std::string_view key, Word& value, const Rows<Row>& rows) {
    const Node* node = take(key);
    if (node == nullptr) return;
    if (auto word = read_word(*node, *node, rows)) value = std::move(*word);
  }

  template <class Row>
  void words(std::string_view key, std::vector<std::string>& values, const Rows<Row>& rows) {
    list(key, values, [&](const Node& item, const Node& of) { return read_word(item, of, rows); });
  }

  /// 21 or "45%". A number is whole and at least `least`, and a share is 0 only if that is.
  void portion(std::string_view key, std::optional<Portion>& value, int least);
  /// "45%".
  void percent(std::string_view key, std::optional<Decimal>& value);
  /// Tiles, or "endless".
  void room(std::string_view key, std::optional<int>& tiles, bool /*default_is_limited*/);
  void setting(std::string_view key, std::vector<std::string>& names,
               const std::vector<std::string>& declared, bool /*default_has_any*/);
  void effects(std::string_view key, std::vector<Effect>& effects, const Rules& rules);
  static bool is_needed(bool /*differs_from_default*/) { return true; }

  void texts(std::string_view key, std::vector<std::string>& values);

  /// `read(item, list)` gives each item's value, or nothing once it has complained.
  template <class T, class Read>
  void list(std::string_view key, std::vector<T>& values, Read read) {
    const Node* node = take(key);
    if (node == nullptr) return;
    values.clear();
    std::set<T> seen;
    for (const Node& item : items_of(*node)) {
      const std::optional<T> value = read(item, *node);
      if (value && seen.insert(*value).second) values.push_back(*value);
    }
  }

  /// `describe(reader)` reads the table under `key`.
  template <class Describe>
  void table(std::string_view key, Describe describe) {
    if (const Node* node = take(key)) within(*node, describe);
  }

  /// `describe(reader, row)` reads each table under `key` into the row of that name.
  template <class Row, class Describe>
  void rows(std::string_view key, Rows<Row>& rows, Describe describe) {
    each(key, [&](Reader& row) { describe(row, rows[row.node().key]); });
  }

  /// The same for rows named 1, 2, 3 and so on.
  template <class Row, class Describe>
  void tiers(std::string_view key, std::vector<Row>& tiers, Describe describe) {
    each(key, [&](Reader& row) {
      if (row.is_tier(tiers.size() + 1)) describe(row, tiers.emplace_back());
    });
  }

  /// `describe(reader)` reads each table under `key`, where they are named or else in a list.
  template <class Describe>
  void each(std::string_view key, Describe describe, Node::Kind kind = Node::Kind::table) {
    const Node* node = take(key);
    if (node == nullptr || !holds_tables(*node, kind)) return;
    Reader named(*node, path_of(*node), problems_);
    for (const Node& child : node->children) named.within(child, describe);
  }

  template <class Describe>
  void within(const Node& child, Describe describe) {
    if (child.kind != Node::Kind::table) return complain(child, "must be a table of keys");
    Reader reader(child, path_of(child), problems_);
    describe(reader);
    reader.finish();
  }

  /// Complains, and returns false, unless `child` is a table or a list as asked.
  bool holds_tables(const Node& child, Node::Kind kind);

  /// Complains about each of `keys` that is an empty list.
  void require_items(std::initializer_list<std::string_view> keys);

  /// Complains if any of `keys` is absent.
  void require(std::initializer_list<std::string_view> keys, std::string_view advice = "");

  /// The value of `key`, or null. Either way the key is now a known one.
  const Node* take(std::string_view key);

  /// A list's items. Text stands for a list too, with commas or semicolons between the items.
  std::vector<Node> items_of(const Node& node);

  /// Adds "path.key = value: `message`", at the value's place.
  void complain(const Node& child, std::string_view message);
  void complain(const Node& item, const Node& list, std::string_view message);
  /// The same about the table as a whole.
  void complain(std::string_view message);

  [[nodiscard]] std::vector<std::string> known_keys() const {
    return {known_keys_.begin(), known_keys_.end()};
  }
  [[nodiscard]] const Node& node() const { return table_; }
  [[nodiscard]] Problems& problems() const { return problems_; }

 private:
  template <class Number>
  void read_number(const Node& node, std::optional<Number>& value, const Range& range) {
    Number number{};
    if (read_number(node, number, range)) value = number;
  }

  template <class Number>
  bool read_number(const Node& node, Number& value, const Range& range) {
    const std::optional<Decimal> number = in_range(node, node.value, range, std::integral<Number>);
    if (!number) return false;
    if constexpr (std::integral<Number>) value = static_cast<Number>(number->floor());
    if constexpr (std::floating_point<Number>) value = number->to_double();
    if constexpr (std::same_as<Number, Decimal>) value = *number;
    return true;
  }

  template <class Enum>
  std::optional<Enum> read_choice(const Node& item, const Node& of) {
    const std::optional<Enum> value = match_enum<Enum>(item.value);
    if (!value) unknown_word(item, of, words_for<Enum>());
    return value;
  }

  template <class Row>
  std::optional<std::string> read_word(const Node& item, const Node& of, const Rows<Row>& rows) {
    std::optional<std::string> word = match_word(item.value, rows);
    if (!word) unknown_word(item, of, rows.names(), table_of_rows<Row>);
    return word;
  }

  std::optional<Decimal> in_range(const Node& node, std::string_view text, const Range& range,
                                  bool whole);
  void unknown_word(const Node& item, const Node& of, std::span<const std::string> choices,
                    std::string_view table = "");
  bool is_tier(std::size_t expected);
  [[nodiscard]] std::string path_of(const Node& child) const;

  const Node& table_;
  std::string path_;
  Problems& problems_;
  std::vector<std::string_view> known_keys_;
  bool is_refused_ = false;
};

}  // namespace sandtable::detail

#pragma once

#include <algorithm>
#include <concepts>
#include <iterator>
#include <optional>
#include <set>
#include <string>
#include <type_traits>
#include <vector>

#include "sandtable/rules/fighter.hpp"
#include "sandtable/rules/unit.hpp"
#include "study/formats/node.hpp"
#include "study/formats/problems.hpp"
#include "study/schema/form.hpp"
#include "study/schema/hints.hpp"
#include "study/schema/ranges.hpp"
#include "study/schema/spelling.hpp"
#include "study/schema/writer.hpp"

namespace sandtable::detail {

/// Reads one table of a study into typed values. A key that is absent or wrong leaves its value as
/// it was, and whatever is wrong goes to Problems. `Writer` has the same calls, for the way back.
/// If the table has a Form, each call describes its key there.
class Reader {
 public:
  using Kind = FormKey::Kind;

  /// `path` is the table's dotted key.
  Reader(const Node& table, std::string path, Problems& problems);

  /// Reports the keys that no call has asked for.
  void finish();

  template <class Number>
  void number(std::string_view key, Number& value, const Range& range) {
    if (const Node* node = take(key)) read_number(*node, value, range);
    if (auto in_force = describe(is_whole(value) ? Kind::whole : Kind::number, range))
      in_force->number(key, value, range);
  }

  /// A number that may be written "Tier 3".
  void tier(std::string_view key, int& value, const Range& range);

  void dice(std::string_view key, Dice& value);
  /// A whole number, or dice, of which `mean` then gets the mean.
  template <class Number>
  void damage(std::string_view key, Number& mean, Dice& dice, const Range& range) {
    if (const Node* node = take(key)) {
      const bool is_rolled =
          node->kind == Node::Kind::text && node->value.find_first_of("dD") != std::string::npos;
      dice = is_rolled ? read_dice(*node).value_or(no_dice) : no_dice;
      is_rolled ? void(mean = mean_of(dice)) : void(read_number(*node, mean, range));
      dice.bonus = 0;
    }
    if (auto in_force = describe(Kind::damage, range)) in_force->damage(key, mean, dice, range);
  }

  template <class Flag>
  void flag(std::string_view key, Flag& value) {
    // NOLINTNEXTLINE(bugprone-optional-value-conversion): a Flag may be a plain bool.
    if (const std::optional<bool> flag = read_flag(key)) value = *flag;
    if (auto in_force = describe(Kind::flag)) in_force->flag(key, value);
  }

  template <class Enum>
  void choice(std::string_view key, Enum& value) {
    if (const Node* node = take(key)) value = read_choice<Enum>(*node, *node).value_or(value);
    if (auto in_force = describe(Kind::choice, Words<Enum>::list)) in_force->choice(key, value);
  }

  template <class Enum>
  void choice(std::string_view key, std::optional<Enum>& value) {
    if (const Node* node = take(key)) value = read_choice<Enum>(*node, *node);
    if (auto in_force = describe(Kind::choice, Words<Enum>::list)) in_force->choice(key, value);
  }

  template <class Enum>
  void choices(std::string_view key, std::vector<Enum>& values) {
    list(key, values,
         [&](const Node& item, const Node& of) { return read_choice<Enum>(item, of); });
    if (auto in_force = describe(Kind::choices, Words<Enum>::list)) in_force->choices(key, values);
  }

  /// The name of one of `rows`.
  template <class Word, class Row>
  void word(std::string_view key, Word& value, const Rows<Row>& rows) {
    if (const Node* node = take(key)) {
      if (auto word = read_word(*node, *node, rows)) value = std::move(*word);
    }
    if (auto in_force = describe(Kind::choice, rows.names(), {table_of_rows<Row>}))
      in_force->word(key, value, rows);
  }

  template <class Row>
  void words(std::string_view key, std::vector<std::string>& values, const Rows<Row>& rows) {
    list(key, values, [&](const Node& item, const Node& of) { return read_word(item, of, rows); });
    if (auto in_force = describe(Kind::choices, rows.names(), {table_of_rows<Row>}))
      in_force->texts(key, values);
  }

  /// 21 or "45%". A number is whole and at least `least`, and a share is 0 only if that is.
  void portion(std::string_view key, std::optional<Portion>& value, int least);
  /// "45%".
  void percent(std::string_view key, std::optional<Decimal>& value);
  /// Tiles, or "endless".
  void room(std::string_view key, std::optional<int>& tiles);
  void setting(std::string_view key, std::vector<std::string>& names,
               const std::vector<std::string>& declared, bool /*default_has_any*/);
  void effects(std::string_view key, std::vector<Effect>& effects, const Rules& rules);
  static bool is_needed(bool /*differs_from_default*/) { return true; }

  void texts(std::string_view key, std::vector<std::string>& values);
  /// One character of a map.
  void letter(std::string_view key, std::string& value);
  /// "C5".
  void tile(std::string_view key, std::optional<Tile>& value);
  /// Types, ancestries, veterancies and qualities.
  void sorts_of_unit(std::string_view key, std::vector<std::string>& names, const Rules& rules);
  // Whoever knows the study's units has yet to check these two.
  void name(std::string_view key, std::optional<std::string>& value,
            std::initializer_list<std::string_view> tables);
  void targets(std::string_view key, std::vector<std::string>& names);
  /// The value of a key that names a row of one of these tables, or null.
  const Node* take_name(std::string_view key, std::initializer_list<std::string_view> tables);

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

  /// `read_keys(reader)` reads the table under `key`.
  template <class ReadKeys>
  void table(std::string_view key, ReadKeys read_keys) {
    const Node* node = take(key);
    describe(Kind::table);
    if (node != nullptr) within(*node, read_keys);
  }

  /// `read_keys(reader, row)` reads each table under `key` into the row of that name.
  template <class Row, class ReadKeys>
  void rows(std::string_view key, Rows<Row>& rows, ReadKeys read_keys) {
    each(key, [&](Reader& row) { read_keys(row, rows[row.node().key]); });
  }

  /// The same for rows named 1, 2, 3 and so on.
  template <class Row, class ReadKeys>
  void tiers(std::string_view key, std::vector<Row>& tiers, ReadKeys read_keys) {
    each(key, [&](Reader& row) {
      if (row.is_tier(tiers.size() + 1)) read_keys(row, tiers.emplace_back());
    });
  }

  /// `read_keys(reader)` reads each table under `key`, where they are named or else in a list.
  template <class ReadKeys>
  void each(std::string_view key, ReadKeys read_keys, Node::Kind kind = Node::Kind::table) {
    const Node* node = take(key);
    describe_rows(kind == Node::Kind::list ? Kind::list : Kind::rows, node);
    if (node == nullptr || !holds_tables(*node, kind)) return;
    Reader named(*node, path_of(*node), problems_);
    for (const Node& child : node->children) named.within(child, read_keys);
  }

  template <class ReadKeys>
  void within(const Node& child, ReadKeys read_keys) {
    if (child.kind != Node::Kind::table) return complain(child, "must be a table of keys");
    Reader reader(child, path_of(child), problems_);
    read_keys(reader);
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

  /// Tells the form what the key that was last taken is, and gives a Writer for its value in force.
  /// Empty if the key is on no form.
  std::optional<Writer> describe(Kind kind, std::optional<Range> range = {});
  template <std::ranges::range Choices>
  std::optional<Writer> describe(Kind kind, const Choices& choices,
                                 std::initializer_list<std::string_view> names = {}) {
    if (on_form_ != nullptr) {
      on_form_->names = names;
      if (!table_.form->lists_only_given)
        on_form_->choices = std::vector<std::string>(choices.begin(), choices.end());
    }
    return describe(kind);
  }
  /// The same for a key whose choices are the names in these tables of the study.
  std::optional<Writer> describe_names(Kind kind, std::initializer_list<std::string_view> tables) {
    return describe(kind, std::vector<std::string>(), tables);
  }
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
  static constexpr bool is_whole(const Number& /*value*/) {
    return std::integral<Number>;
  }
  template <class Number>
  static constexpr bool is_whole(const std::optional<Number>& /*value*/) {
    return std::integral<Number>;
  }

  std::optional<Dice> read_dice(const Node& node);
  std::optional<bool> read_flag(std::string_view key);
  void read_portion(const Node& node, std::optional<Portion>& value, int least);
  void read_effects(const Node& node, std::vector<Effect>& effects, const Rules& rules);
  void describe_rows(Kind kind, const Node* rows);
  void add_to_form(std::string_view key, const Node* given);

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
  FormKey* on_form_ = nullptr;  // The key that was last taken.
  bool is_refused_ = false;
};

// For the keys that name one of a study's units, armies or match-ups.

template <class Named>
std::optional<std::size_t> index_of(const std::string& name, const std::vector<Named>& list) {
  const auto found = std::ranges::find(list, name, &Named::name);
  return found != list.end() ? std::optional<std::size_t>(found - list.begin()) : std::nullopt;
}

template <class... Named>
std::vector<std::string> listed_names(const std::vector<Named>&... lists) {
  std::vector<std::string> names;
  (std::ranges::transform(lists, std::back_inserter(names), &Named::name), ...);
  return names;
}

}  // namespace sandtable::detail

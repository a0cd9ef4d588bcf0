#pragma once

#include <optional>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "battle/grid/tiles.hpp"
#include "sandtable/rules/fighter.hpp"
#include "sandtable/rules/rows.hpp"
#include "sandtable/rules/unit.hpp"
#include "sandtable/rules/vocabulary.hpp"
#include "study/formats/node.hpp"
#include "study/schema/ranges.hpp"

namespace sandtable::detail {

/// Writes typed values into one table, through the same calls by which `Reader` read them.
class Writer {
 public:
  enum class Defaults : bool { usual, spelled_out };

  explicit Writer(Node& table, Defaults defaults = Defaults::usual)
      : table_(table), defaults_(defaults) {}

  template <class Number>
  void number(std::string_view key, const Number& value, const Range& /*range*/ = {}) {
    add(Node::Kind::number, key, fmt::format("{}", value));
  }
  void number(std::string_view key, const Decimal& value, const Range& /*range*/ = {}) {
    add(Node::Kind::number, key, value.to_string());
  }
  template <class Number>
  void number(std::string_view key, const std::optional<Number>& value, const Range& range) {
    if (value) number(key, *value, range);
  }
  void tier(std::string_view key, int value, const Range& range) { number(key, value, range); }

  void dice(std::string_view key, const Dice& value) { text(key, to_string(value)); }

  void damage(std::string_view key, std::optional<int> mean, const Dice& rolled,
              const Range& range) {
    mean&& rolled != no_dice ? dice(key, with_mean(rolled, *mean)) : number(key, mean, range);
  }
  void flag(std::string_view key, std::optional<bool> value) {
    if (value) add(Node::Kind::boolean, key, *value ? "true" : "false");
  }

  void text(std::string_view key, std::string_view value) { add(Node::Kind::text, key, value); }

  void letter(std::string_view key, const std::string& value) {
    if (!value.empty()) text(key, value);
  }
  void tile(std::string_view key, std::optional<Tile> value) {
    if (value) text(key, grid::name_of_tile(*value));
  }
  void name(std::string_view key, const std::optional<std::string>& value,
            std::initializer_list<std::string_view> /*tables*/) {
    if (value) text(key, *value);
  }
  void sorts_of_unit(std::string_view key, const std::vector<std::string>& names,
                     const Rules& /*rules*/) {
    texts(key, names);
  }
  void targets(std::string_view key, const std::vector<std::string>& names) { texts(key, names); }
  void numbers(std::string_view key, const std::vector<int>& values) {
    Writer list(add(Node::Kind::list, key));
    for (const int value : values) list.number("", value);
  }

  void texts(std::string_view key, const std::vector<std::string>& values) {
    Writer list(add(Node::Kind::list, key));
    for (const std::string& value : values) list.text("", value);
  }

  template <class Enum>
  void choice(std::string_view key, Enum value) {
    text(key, name_of(value));
  }

  template <class Enum>
  void choice(std::string_view key, std::optional<Enum> value) {
    if (value) choice(key, *value);
  }

  template <class Enum>
  void choices(std::string_view key, const std::vector<Enum>& values) {
    Writer list(add(Node::Kind::list, key));
    for (const Enum value : values) list.choice("", value);
  }

  template <class Row>
  void word(std::string_view key, const std::optional<std::string>& value,
            const Rows<Row>& /*of*/) {
    if (value) text(key, *value);
  }

  template <class Row>
  void words(std::string_view key, const std::vector<std::string>& values,
             const Rows<Row>& /*of*/) {
    texts(key, values);
  }

  /// For a key that few studies use, and that is usually left out at its default.
  [[nodiscard]] bool is_needed(bool differs_from_default) const {
    return differs_from_default || defaults_ == Defaults::spelled_out;
  }

  void portion(std::string_view key, const std::optional<Portion>& value, int /*least*/) {
    if (!value) return;
    value->is_percent ? text(key, value->amount.to_string() + '%') : number(key, value->amount);
  }

  void percent(std::string_view key, const std::optional<Decimal>& value) {
    if (value) text(key, value->to_string() + '%');
  }

  void room(std::string_view key, std::optional<int> tiles) {
    tiles ? number(key, *tiles) : text(key, "endless");
  }

  void setting(std::string_view key, const std::vector<std::string>& names,
               const std::vector<std::string>& /*declared*/, bool default_has_any) {
    if (!names.empty() || default_has_any) texts(key, names);
  }

  void effects(std::string_view key, const std::vector<Effect>& effects, const Rules& /*rules*/) {
    if (!is_needed(!effects.empty())) return;
    Writer list(add(Node::Kind::list, key));
    for (const Effect& effect : effects) list.text("", to_string(effect));
  }

  template <class Describe>
  void table(std::string_view key, Describe describe) {
    Writer writer(add(Node::Kind::table, key));
    describe(writer);
  }

  template <class Row, class Describe>
  void rows(std::string_view key, const Rows<Row>& rows, Describe describe) {
    Writer named(add(Node::Kind::table, key));
    for (const std::string& name : rows.names()) {
      named.table(name, [&](Writer& row) { describe(row, rows.at(name)); });
    }
  }

  template <class Row, class Describe>
  void tiers(std::string_view key, const std::vector<Row>& tiers, Describe describe) {
    Writer named(add(Node::Kind::table, key));
    for (std::size_t i = 0; i < tiers.size(); ++i) {
      named.table(std::to_string(i + 1), [&](Writer& row) { describe(row, tiers[i]); });
    }
  }

  template <class Item, class Describe>
  void tables(std::string_view key, const std::vector<Item>& items, Describe describe) {
    Writer list(add(Node::Kind::list, key));
    for (const Item& item : items) list.table("", [&](Writer& field) { describe(field, item); });
  }

  void require(std::initializer_list<std::string_view> /*keys*/) {}
  void require_items(std::initializer_list<std::string_view> /*keys*/) {}

 private:
  Node& add(Node::Kind kind, std::string_view key, std::string_view value = "") {
    return table_.children.emplace_back(Node{kind, std::string(key), "", std::string(value)});
  }

  Node& table_;
  Defaults defaults_;
};

}  // namespace sandtable::detail

#include "study/sheets/entries.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/contains.hpp"
#include "base/text.hpp"
#include "study/read/read_units.hpp"
#include "study/sheets/cells.hpp"

namespace sandtable::detail {
namespace {

bool may_be_feet(std::string_view speed) {
  constexpr int slowest_in_feet = 15;
  const std::optional<Decimal> number = Decimal::parse(speed);
  return number && *number >= slowest_in_feet && number->floor() % 5 == 0;
}

bool means_the_same(const Node& given, const CellWord& found) {
  if (found.key == found.word) return match_boolean(given.value).value_or(false);
  return match_word(given.value, std::vector{found.word}).has_value();
}

}  // namespace

EntryReader::EntryReader(const SheetHeader& header, const SheetColumns& columns,
                         const Origin& origin, Problems& problems)
    : header_(header), columns_(columns), origin_(origin), problems_(problems) {}

Node EntryReader::read(const SheetRow& row) {
  using Use = SheetColumn::Use;
  Node entry = Node::table("", origin_.at_line(row.line));
  // Words are read last, since they add to what the columns of values give.
  std::vector<std::pair<const SheetColumn*, Node>> worded;
  for (const auto& [number, text] : row.cells) {
    const Origin place = place_of(origin_, row, number);
    const auto found = columns_.by_number.find(number);
    if (found == columns_.by_number.end()) {
      problems_.add(place, in_quotes(text) +
                               " is under no heading; give its column one, or put quotes round a "
                               "cell that holds the separator");
      continue;
    }
    if (number == header_.name_column) entry.key = text;
    const SheetColumn& column = found->second;
    if (contains(std::array{Use::none, Use::army, Use::count}, column.use) || is_placeholder(text))
      continue;
    if (column.use == Use::value) {
      read_value(column, Node::text(column.key, text, place), entry);
    } else {
      worded.emplace_back(&column, Node::text(column.key, text, place));
    }
  }
  for (const auto& [column, cell] : worded) read_words(*column, cell, entry);
  if (!columns_.are_of_ancestries) infer_type(entry);
  return entry;
}

void EntryReader::read_value(const SheetColumn& column, const Node& cell, Node& entry) {
  const std::vector<std::string> parts =
      cell.key.starts_with("health") ? split(cell.value, "/") : std::vector<std::string>();
  if (parts.size() != 2 || !std::ranges::all_of(parts, is_figure))
    return read_number(column, cell, entry);
  tell(cell.value, fmt::format("{} health left of {}", parts[0], parts[1]));
  read_number(column, Node::text("health_left", parts[0], cell.origin), entry);
  read_number(column, Node::text("health", parts[1], cell.origin), entry);
}

void EntryReader::read_number(const SheetColumn& column, Node cell, Node& entry) {
  const auto refuse = [&](std::string_view advice) {
    problems_.add(cell.origin,
                  fmt::format("{} = {} is ambiguous; {}", cell.key, in_quotes(cell.value), advice),
                  cell.key);
  };
  const std::optional<std::string> meant = number_in_stat_block(cell.key, cell.value);
  const std::optional<std::string> value =
      plain_number(meant.value_or(cell.value), header_.separator);
  if (!value)
    return refuse("write thousands with no separator, and decimals with other than three digits");
  if (const std::string why = why_like_a_bonus(cell.key, *value); !why.empty()) return refuse(why);
  if (cell.key == "movement" && fold(column.heading).find("speed") != std::string::npos &&
      may_be_feet(*value)) {
    return refuse(
        "it may be in feet, and movement is in tiles; head the column \"movement\" if these are "
        "tiles");
  }
  if (const Node* other = entry.find(cell.key)) {
    if (other->value != *value) refuse("another cell of the row gives " + in_quotes(other->value));
    return;
  }
  if (meant && *value != cell.value && (cell.key.ends_with("damage") || cell.key == "health")) {
    tell(cell.value, *value);
    has_dice_ = has_dice_ || cell.key == "health";
  }
  cell.value = *value;
  entry.children.push_back(std::move(cell));
}

void EntryReader::read_words(const SheetColumn& column, const Node& cell, Node& entry) {
  if (column.use == SheetColumn::Use::tick) {
    if (tick_in(cell.value).value_or(false))
      add_words(words_in_cell(column.heading).value_or(CellWords()), cell, entry);
    return;
  }
  const bool is_type = column.key == "type";
  std::optional<CellWords> found;
  // "Levies" are a veterancy elsewhere.
  if (const auto type = match_enum<UnitType>(cell.value); type && is_type)
    return add_words({{"type", std::string(name_of(*type))}}, cell, entry);
  if (is_type) found = kind_in_cell(cell.value, column.use == SheetColumn::Use::kinds);
  if (!found) found = words_in_cell(cell.value);
  // The study's reader may know the word, and otherwise lists those that it does.
  if (!found) return add_words({{column.key, cell.value}}, cell, entry);

  const CellWord& first = found->front();
  if (found->size() > 1 || first.key == "qualities" || !means_the_same(cell, first) ||
      (is_type && first.key != "type"))
    tell(cell.value, in_our_words(*found));
  add_words(*found, cell, entry);
}

void EntryReader::add_words(const CellWords& found, const Node& cell, Node& entry) {
  for (const CellWord& one : found) {
    if (one.is_new_tag) new_tags_.insert(one.word);
    Node* const given = entry.find(one.key);
    // Heavy infantry may well wear medium armor.
    const bool yields = one.key == "armor" && found.size() > 1;
    if (one.key.empty()) {
      problems_.add(cell.origin, in_quotes(cell.value) + " is an unknown word");
    } else if (given == nullptr) {
      entry.children.push_back(
          Node::text(one.key, one.key == one.word ? "true" : one.word, cell.origin));
    } else if (one.key == "qualities") {
      given->value += ", " + one.word;
    } else if (!yields && !means_the_same(*given, one)) {
      problems_.add(cell.origin,
                    fmt::format("{} and {} both give the {}; keep one of them",
                                in_quotes(given->value), in_quotes(one.word), one.key),
                    one.key);
    }
  }
}

void EntryReader::tell(const std::string& cell, const std::string& reading) {
  if (told_.insert(cell).second) readings_.push_back(in_quotes(cell) + " as " + reading);
}

}  // namespace sandtable::detail

#include "study/schema/reader.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/contains.hpp"
#include "base/text.hpp"
#include "study/formats/toml_out.hpp"
#include "study/schema/effect_phrase.hpp"
#include "study/schema/position_keys.hpp"

namespace sandtable::detail {
namespace {

constexpr std::string_view item_separators = ",;|/+\n";

std::string shown(const Node& node) {
  if (node.kind == Node::Kind::table) return "";
  if (node.kind == Node::Kind::list) return node.children.empty() ? " = []" : " = [...]";
  return " = " + (node.kind == Node::Kind::text ? in_quotes(node.value) : node.value);
}

std::string shown(Decimal bound) {
  return bound.is_whole() ? with_commas(bound.floor()) : bound.to_string();
}

/// "1.000" is one to some people, and a thousand to others.
bool may_be_thousands(std::string_view text) {
  const std::size_t point = text.find('.');
  return point != std::string_view::npos && point > 0 && text.size() == point + 4 &&
         text.ends_with("000") && !text.starts_with('0');
}

}  // namespace

Reader::Reader(const Node& table, std::string path, Problems& problems)
    : table_(table), path_(std::move(path)), problems_(problems) {}

const Node* Reader::take(std::string_view key) {
  known_keys_.push_back(key);
  const Node* const given = table_.find(key);
  if (table_.form != nullptr) add_to_form(key, given);
  return given;
}

void Reader::add_to_form(std::string_view key, const Node* given) {
  on_form_ = nullptr;
  if (given == nullptr && table_.form->lists_only_given) return;
  std::vector<FormKey>& keys = table_.form->keys;
  const auto known = std::ranges::find(keys, key, &FormKey::key);
  on_form_ = known != keys.end() ? &*known : &keys.emplace_back(FormKey{std::string(key)});
  if (given == nullptr || given->origin.is_builtin()) return;
  on_form_->origin = given->origin;
  if (given->kind != Node::Kind::table) on_form_->given = *given;
}

std::optional<Writer> Reader::describe(Kind kind, std::optional<Range> range) {
  if (on_form_ == nullptr) return std::nullopt;
  on_form_->kind = kind;
  on_form_->range = range;
  return Writer(on_form_->in_force = {});
}

void Reader::describe_rows(Kind kind, const Node* rows) {
  if (!describe(kind) || rows == nullptr) return;
  on_form_->given.reset();
  on_form_->choices.clear();
  for (const Node& row : rows->children)
    on_form_->choices.push_back(kind == Kind::list ? std::to_string(on_form_->choices.size())
                                                   : row.key);
}

const Node* Reader::take_name(std::string_view key,
                              std::initializer_list<std::string_view> tables) {
  const Node* const node = take(key);
  if (auto in_force = describe_names(Kind::choice, tables); in_force && node != nullptr)
    in_force->text(key, node->value);
  return node;
}

std::optional<bool> Reader::read_flag(std::string_view key) {
  const Node* node = take(key);
  const std::optional<bool> flag = node != nullptr ? match_boolean(node->value) : std::nullopt;
  if (node != nullptr && !flag) complain(*node, "must be true or false");
  return flag;
}

void Reader::finish() {
  if (is_refused_) return;
  for (const Node& child : table_.children) {
    if (contains(known_keys_, child.key)) continue;
    const std::string home = home_of_key(child.key, path_);
    complain(child, "unknown key" + (home.empty() ? problems_.suggest(child.key, known_keys())
                                                  : " here; " + home));
  }
}

void Reader::tier(std::string_view key, int& value, const Range& range) {
  if (const Node* node = take(key)) {
    const std::string word = fold(node->value);
    const std::string text = word.starts_with("tier_") ? word.substr(5) : node->value;
    if (const auto number = in_range(*node, text, range, true))
      value = static_cast<int>(number->floor());
  }
  if (auto in_force = describe(Kind::whole, range)) in_force->number(key, value);
}

std::optional<Dice> Reader::read_dice(const Node& node) {
  try {
    return parse_dice(node.value);
  } catch (const InputError& error) {
    complain(node, error.what());
    return std::nullopt;
  }
}

void Reader::dice(std::string_view key, Dice& value) {
  if (const Node* node = take(key)) value = read_dice(*node).value_or(value);
  if (auto in_force = describe(Kind::text)) in_force->dice(key, value);
}

void Reader::portion(std::string_view key, std::optional<Portion>& value, int least) {
  if (const Node* node = take(key)) read_portion(*node, value, least);
  if (auto in_force = describe(Kind::portion)) in_force->portion(key, value, least);
}

void Reader::read_portion(const Node& node, std::optional<Portion>& value, int least) {
  const std::string_view text = trim(node.value);
  const bool is_percent = text.ends_with('%');
  const auto amount = Decimal::parse(trim(text.substr(0, text.size() - (is_percent ? 1 : 0))));
  const bool is_share = amount && *amount <= 100 && (least > 0 ? *amount > 0 : *amount >= 0);
  const bool is_count = amount && amount->is_whole() && *amount >= least &&
                        *amount <= limits::health && !may_be_thousands(text);
  if (is_percent ? is_share : is_count) {
    value = {*amount, is_percent};
  } else {
    complain(
        node,
        fmt::format(R"(must be a whole number from {} up, or a share of at most 100%, as in "45%")",
                    least));
  }
}

void Reader::percent(std::string_view key, std::optional<Decimal>& value) {
  if (const Node* node = take(key)) {
    const std::string_view text = trim(node->value);
    value =
        text.ends_with('%') ? Decimal::parse(trim(text.substr(0, text.size() - 1))) : std::nullopt;
    if (!value || *value <= 0 || *value > 100)
      complain(*node, R"(must be a share above 0% and at most 100%, as in "45%")");
  }
  if (auto in_force = describe(Kind::percent)) in_force->percent(key, value);
}

void Reader::room(std::string_view key, std::optional<int>& tiles) {
  if (const Node* node = take(key)) {
    if (fold(node->value) == "endless") {
      tiles.reset();
    } else if (Decimal::parse(trim(node->value))) {
      read_number(*node, tiles, {0, limits::distance});
    } else {
      complain(*node, R"(must be a number of tiles, or "endless")");
    }
  }
  if (auto in_force = describe(Kind::text)) in_force->room(key, tiles);
}

void Reader::setting(std::string_view key, std::vector<std::string>& names,
                     const std::vector<std::string>& declared, bool /*default_has_any*/) {
  list(key, names, [&](const Node& item, const Node& of) {
    std::optional<std::string> name = match_word(item.value, declared);
    if (!name) complain(item, of, unknown_setting(item.value, declared, problems_));
    return name;
  });
  if (auto in_force = describe(Kind::choices, declared)) in_force->texts(key, names);
}

void Reader::effects(std::string_view key, std::vector<Effect>& effects, const Rules& rules) {
  const Node* node = take(key);
  if (node != nullptr) read_effects(*node, effects, rules);
  // The phrases as typed, so that an editor keeps one that is wrong.
  if (auto in_force = describe(Kind::effects); in_force && node != nullptr) {
    on_form_->in_force.children = {{.kind = Node::Kind::list, .children = phrases_in(*node)}};
  } else if (in_force) {
    in_force->effects(key, effects, rules);
  }
}

void Reader::read_effects(const Node& node, std::vector<Effect>& effects, const Rules& rules) {
  effects.clear();
  const std::vector<Node> phrases = phrases_in(node);
  if (std::ssize(phrases) > limits::effects) {
    return complain(Node{.origin = node.origin}, node,
                    fmt::format("has {} effects, which is past the limit of {}", phrases.size(),
                                limits::effects));
  }
  for (const Node& phrase : phrases) {
    try {
      if (phrase.kind != Node::Kind::text)
        throw InputError(R"(must be phrases in quotes, as in ["+2 attack in melee"])");
      effects.push_back(read_effect(phrase.value, rules, problems_));
    } catch (const InputError& error) {
      complain(phrase, node, error.what());
    }
  }
}

void Reader::texts(std::string_view key, std::vector<std::string>& values) {
  list(key, values, [&](const Node& item, const Node& of) {
    if (!item.is_scalar()) complain(item, of, "must be text in quotes");
    return item.is_scalar() ? std::optional(item.value) : std::nullopt;
  });
  if (auto in_force = describe(Kind::texts)) in_force->texts(key, values);
}

void Reader::letter(std::string_view key, std::string& value) {
  if (const Node* node = take(key)) {
    value = node->value;
    if (value.size() != 1 || value.front() <= ' ' || value.front() > '~' || value == "\"" ||
        value == "\\")
      complain(
          *node,
          R"(must be one plain letter, digit or sign, such as "L" or "%", and no quote or backslash)");
  }
  if (auto in_force = describe(Kind::text)) in_force->letter(key, value);
}

void Reader::tile(std::string_view key, std::optional<Tile>& value) {
  if (const Node* node = take(key)) value = read_tile(*this, *node, *node);
  if (auto in_force = describe(Kind::text)) in_force->tile(key, value);
}

void Reader::sorts_of_unit(std::string_view key, std::vector<std::string>& names,
                           const Rules& rules) {
  list(key, names, [&](const Node& item, const Node& of) {
    const std::vector<std::string> sorts = sorts_of_unit_in(rules);
    std::optional<std::string> name = match_word(item.value, sorts);
    if (!name)
      complain(item, of,
               "is no type, ancestry, veterancy or quality" + problems_.suggest(item.value, sorts));
    return name;
  });
  if (on_form_ == nullptr) return;
  if (auto in_force = describe(Kind::choices, sorts_of_unit_in(rules), {"ancestries", "qualities"}))
    in_force->texts(key, names);
}

void Reader::name(std::string_view key, std::optional<std::string>& value,
                  std::initializer_list<std::string_view> tables) {
  if (const Node* node = take(key)) {
    if (!node->is_scalar() || trim(node->value).empty()) complain(*node, "must be one name");
    value = trim(node->value);
  }
  if (auto in_force = describe_names(Kind::text, tables)) in_force->name(key, value, tables);
}

void Reader::targets(std::string_view key, std::vector<std::string>& names) {
  texts(key, names);
  if (auto in_force = describe_names(Kind::texts, {"units", "ancestries", "qualities"}))
    in_force->texts(key, names);
}

void Reader::require_items(std::initializer_list<std::string_view> keys) {
  for (const std::string_view key : keys) {
    const Node* node = table_.find(key);
    if (node != nullptr && node->children.empty() && split(node->value, item_separators).empty()) {
      complain(*node, "is empty, and needs at least one item");
    }
  }
}

bool Reader::holds_tables(const Node& child, Node::Kind kind) {
  if (child.kind == kind) return true;
  complain(child, fmt::format(fmt::runtime(kind == Node::Kind::list
                                               ? "must be a list of tables, each headed [[{}]]"
                                               : "must hold tables, each headed [{}.NAME]"),
                              path_of(child)));
  return false;
}

void Reader::require(std::initializer_list<std::string_view> keys, std::string_view advice) {
  std::vector<std::string> missing;
  for (const std::string_view key : keys) {
    if (table_.find(key) == nullptr) missing.emplace_back(key);
  }
  if (!missing.empty()) complain(fmt::format("needs {}{}", in_words(missing), advice));
}

std::vector<Node> Reader::items_of(const Node& node) {
  if (node.kind == Node::Kind::list) return node.children;
  std::vector<Node> items;
  if (node.kind == Node::Kind::table) complain(node, "must be a list");
  for (std::string& item : split(node.value, item_separators)) {
    items.push_back(Node::text("", std::move(item), node.origin));
  }
  return items;
}

void Reader::complain(const Node& child, std::string_view message) {
  complain(child, child, message);
}

void Reader::complain(const Node& item, const Node& list, std::string_view message) {
  problems_.add(item.origin, fmt::format("{}{}: {}", path_of(list), shown(item), message),
                path_of(list));
  if (table_.form == nullptr) return;
  const std::string of_item =
      (&item != &list && item.is_scalar() ? in_quotes(item.value) + ": " : "") +
      std::string(message);
  const auto key = std::ranges::find(table_.form->keys, list.key, &FormKey::key);
  if (key != table_.form->keys.end()) return key->problems.push_back(of_item);
  table_.form->problems.push_back(list.typed_key() + ": " + of_item);
}

void Reader::complain(std::string_view message) {
  problems_.add(table_.origin, fmt::format("{}{}{}", path_, path_.empty() ? "" : ": ", message),
                path_);
  if (table_.form != nullptr) table_.form->problems.emplace_back(message);
}

std::optional<Decimal> Reader::in_range(const Node& node, std::string_view text, const Range& range,
                                        bool whole) {
  const std::optional<Decimal> number = Decimal::parse(trim(text));
  if (number && may_be_thousands(trim(text))) {
    complain(node, "is ambiguous; write it with no separator of thousands and no needless zeros");
  } else if (!number || (whole && !number->is_whole())) {
    complain(node, whole ? "must be a whole number, such as 12 or 10000"
                         : "must be a number, such as 2.5, with at most 18 decimals");
  } else if (*number < range.least || *number > range.most) {
    complain(node, fmt::format("is past the limit; it must be from {} to {}", shown(range.least),
                               shown(range.most)));
  } else {
    return number;
  }
  return std::nullopt;
}

void Reader::unknown_word(const Node& item, const Node& of, std::span<const std::string> choices,
                          std::string_view table) {
  std::string hint = problems_.suggest(item.value, choices);
  if (const std::string home = home_of_word(item.value, of.key); !home.empty()) {
    hint = " here; " + home;
  } else if (!table.empty() && item.is_scalar() && !hint.ends_with('?')) {
    hint += how_to_add_row(table, item.value);
  }
  complain(item, of, (item.is_scalar() ? "unknown word" : "must be one word") + hint);
}

bool Reader::is_tier(std::size_t expected) {
  is_refused_ = table_.key != std::to_string(expected) || expected > limits::gear_tiers;
  if (is_refused_) {
    complain(fmt::format("tiers are numbered in order, up to a limit of {}, and the next is {}",
                         limits::gear_tiers, expected));
  }
  return !is_refused_;
}

std::string Reader::path_of(const Node& child) const {
  return table_.kind == Node::Kind::list ? path_ : dotted(path_, child.typed_key());
}

}  // namespace sandtable::detail

#include "study/sheets/cells.hpp"

#include <algorithm>

#include "base/contains.hpp"
#include "base/text.hpp"
#include "sandtable/base/decimal.hpp"
#include "sandtable/base/errors.hpp"
#include "sandtable/rules/fighter.hpp"
#include "sandtable/rules/vocabulary.hpp"
#include "study/schema/spelling.hpp"

namespace sandtable::detail {
namespace {

/// True for "12,345,678", with any one `mark`.
bool is_in_thousands(std::string_view digits, char mark) {
  const std::size_t first = digits.find(mark);
  if (first == 0 || first > 3 || digits.starts_with('0') || (digits.size() - first) % 4 != 0)
    return false;
  for (std::size_t i = 0; i < digits.size(); ++i) {
    const bool is_mark_place = i >= first && (i - first) % 4 == 0;
    if (is_mark_place ? digits[i] != mark : digits[i] < '0' || digits[i] > '9') return false;
  }
  return true;
}

constexpr std::string_view numerals = "0123456789";

bool has_numerals(std::string_view text) {
  return text.find_first_of(numerals) != std::string::npos;
}

/// `text` without the word that follows its number, if that is one of `units`.
std::string_view without_ending(std::string_view text, std::span<const std::string_view> units) {
  const std::size_t end = text.find_last_of("0123456789)") + 1;
  const bool has_it = contains(units, replace_all(fold(text.substr(end)), ".", ""));
  return has_it ? text.substr(0, end) : text;
}

bool looks_like_dice(std::string_view text) {
  return has_numerals(text) && text.find_first_of("dD") != std::string::npos &&
         replace_all(std::string(text), "−", "-").find_first_not_of("0123456789dD+- ") ==
             std::string::npos;
}

std::optional<std::string> mean_of_dice(std::string_view text) {
  try {
    return std::to_string(std::max(0, mean_of(parse_dice(text))));
  } catch (const InputError&) {
    return std::nullopt;  // The study's reader then asks for a whole number.
  }
}

}  // namespace

bool is_placeholder(std::string_view cell) {
  const std::string word = fold(cell);
  return word.empty() || word == "none" || word == "n/a";
}

std::optional<std::string> plain_number(std::string_view cell, char separator) {
  constexpr std::size_t longest = 40;
  std::string text(cell.substr(0, longest + 1));
  for (const std::string_view minus : words("−", "–")) text = replace_all(text, minus, "-");
  for (const std::string_view gap : words("\u00A0", "\u202F", "'", "’"))
    text = replace_all(text, gap, " ");
  if (cell.size() > longest || text.find_first_not_of("+-0123456789., ") != std::string::npos)
    return std::string(cell);

  const std::string sign = text.starts_with('-') || text.starts_with('+') ? text.substr(0, 1) : "";
  std::string digits(trim(std::string_view(text).substr(sign.size())));
  for (const char mark : {' ', ',', '.'}) {
    if (!is_in_thousands(digits, mark)) continue;
    if (mark == ' ' || std::ranges::count(digits, mark) > 1) {
      std::erase(digits, mark);
    } else if (mark == ',' || separator != ',') {
      return std::nullopt;
    }
  }
  if (std::ranges::count(digits, ',') == 1) std::ranges::replace(digits, ',', '.');
  return sign + digits;
}

std::optional<bool> tick_in(std::string_view cell) {
  if (contains(words("✓", "✔", "☑", "✅"), cell)) return true;
  return match_boolean(cell);
}

bool is_figure(std::string_view cell) {
  if (Decimal::parse(cell)) return true;
  return has_numerals(cell) &&
         std::ranges::none_of(replace_all(replace_all(fold(cell), "gp", ""), "pts", ""),
                              [](char c) { return c >= 'a' && c <= 'z'; });
}

bool looks_like_a_stat(std::string_view cell) {
  constexpr std::size_t longest = 40;
  if (cell.size() > longest) return false;
  const std::string_view number = without_ending(
      trim(cell.substr(0, cell.find('('))), words("ft", "feet", "in", "cm", "m", "men", "hp", "x"));
  const bool is_date_or_time =
      std::ranges::count_if(number, [](char c) { return c == '-' || c == '/' || c == '.'; }) > 1 ||
      number.find(':') != std::string::npos;
  return looks_like_dice(number) ||
         (is_figure(number.substr(number.starts_with('x') ? 1 : 0)) && !is_date_or_time);
}

std::optional<std::string> number_in_stat_block(std::string_view key, std::string_view cell) {
  constexpr auto harms =
      words("slashing", "piercing", "bludgeoning", "acid", "cold", "fire", "force", "lightning",
            "necrotic", "poison", "psychic", "radiant", "thunder");
  const bool is_rolled = key.ends_with("damage") || key == "health";
  std::string_view number = cell;
  if (key == "cost" || key == "upkeep")
    number = without_ending(cell, words("gp", "gold", "pts", "pt", "points"));
  if (key == "troops") number = without_ending(cell, words("men", "troops", "figures", "models"));
  if (key.ends_with("damage")) number = without_ending(cell, harms);

  // Any other number in brackets may be the one that counts, as in "21 (45)".
  if (const std::size_t open = number.find('(');
      open != std::string::npos && number.ends_with(')')) {
    const std::string_view gloss = number.substr(open + 1, number.size() - open - 2);
    if (key != "health" && is_rolled && looks_like_dice(gloss) &&
        mean_of_dice(gloss) == trim(number.substr(0, open)))
      return std::string(gloss);
    if (is_rolled ? looks_like_dice(gloss) : key == "defense" && !has_numerals(gloss))
      number = trim(number.substr(0, open));
  }
  if (is_rolled && looks_like_dice(number))
    return key == "health" ? mean_of_dice(number) : std::string(number);
  if (number == cell || !is_figure(number)) return std::nullopt;
  return std::string(number);
}

}  // namespace sandtable::detail

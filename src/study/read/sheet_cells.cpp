#include "study/read/sheet_cells.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "sandtable/rules/vocabulary.hpp"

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

}  // namespace sandtable::detail

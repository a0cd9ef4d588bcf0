#include "report/model/table.hpp"

#include <array>
#include <charconv>
#include <cmath>

namespace sandtable::detail {
namespace {

// The shortest text that reads back as the same number, whatever the locale.
template <class Number>
void append_number(std::string& text, Number number) {
  std::array<char, 32> digits{};
  text.append(digits.data(),
              std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr);
}

// Whole numbers are written in full: 100000, never 1e+05.
void append_real(std::string& text, double number) {
  constexpr double largest_exact = 1e15;
  if (std::abs(number) < largest_exact && number == std::trunc(number)) {
    append_number(text, static_cast<std::int64_t>(number));
  } else {
    append_number(text, number);
  }
}

}  // namespace

void Table::add(std::initializer_list<Cell> cells) {
  for (const Cell& cell : cells) {
    Kind kind = Kind::number;
    if (const auto* text = std::get_if<std::string_view>(&cell.value_)) {
      text_ += *text;
      kind = text->empty() ? Kind::empty : Kind::text;
    } else if (const auto* real = std::get_if<double>(&cell.value_)) {
      append_real(text_, *real);
    } else if (const auto* whole = std::get_if<std::int64_t>(&cell.value_)) {
      append_number(text_, *whole);
    } else if (const auto* figure = std::get_if<const Figure*>(&cell.value_)) {
      text_ += (*figure)->text;
    } else {
      kind = Kind::empty;
    }
    cells_.push_back({text_.size(), kind});
  }
}

}  // namespace sandtable::detail

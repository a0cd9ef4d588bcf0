#include "report/model/cell_text.hpp"

#include <array>
#include <charconv>
#include <cmath>

#include "base/overloaded.hpp"

namespace sandtable::detail {
namespace {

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

void append_cell(std::string& text, const Cell& cell) {
  std::visit(Overloaded{[](std::monostate) {}, [&](std::string_view words) { text += words; },
                        [&](bool flag) { text += flag ? "true" : "false"; },
                        [&](std::int64_t whole) { append_number(text, whole); },
                        [&](double real) { append_real(text, real); },
                        [&](const Figure* figure) { text += figure->text; }},
             cell.value());
}

bool holds_wording(const Table& table, std::size_t column) {
  for (std::size_t row = 0; row < table.rows(); ++row) {
    const Cell::Value value = table.at(row, column).value();
    if (std::holds_alternative<std::string_view>(value) || std::holds_alternative<bool>(value))
      return true;
  }
  return false;
}

}  // namespace sandtable::detail

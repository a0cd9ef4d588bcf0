#include "sandtable/report/table.hpp"

#include <algorithm>
#include <stdexcept>

#include "base/assert.hpp"
#include "base/overloaded.hpp"
#include "report/model/cell_text.hpp"

namespace sandtable {

using detail::Overloaded;

std::optional<double> Cell::number() const {
  using Number = std::optional<double>;
  return std::visit(
      Overloaded{[](std::int64_t whole) -> Number { return static_cast<double>(whole); },
                 [](double real) -> Number { return real; },
                 [](const Figure* figure) { return figure->value; },
                 [](auto /*other*/) { return Number(); }},
      value_);
}

std::string Cell::text() const {
  std::string text;
  detail::append_cell(text, *this);
  return text;
}

void Table::add(std::initializer_list<Cell> cells) {
  const Overloaded stored{[&](std::string_view text) -> Stored { return store(text); },
                          [&](const Figure* figure) -> Stored {
                            figures_.push_back(*figure);
                            return FigureIndex{figures_.size() - 1};
                          },
                          [](auto plain) -> Stored { return plain; }};
  for (const Cell& cell : cells) cells_.push_back(std::visit(stored, cell.value()));
}

// A long report repeats its names from row to row.
Table::TextIndex Table::store(std::string_view text) {
  if (cells_.size() >= columns_.size()) {
    const auto* above = std::get_if<TextIndex>(&cells_[cells_.size() - columns_.size()]);
    if (above != nullptr && texts_[static_cast<std::size_t>(*above)] == text) return *above;
  }
  texts_.emplace_back(text);
  return TextIndex{texts_.size() - 1};
}

void Table::add_rows(const Table& other) {
  SANDTABLE_ASSERT(&other != this && other.columns_ == columns_);
  for (std::size_t row = 0; row < other.rows(); ++row) {
    for (std::size_t column = 0; column < columns_.size(); ++column) add({other.at(row, column)});
  }
}

Cell Table::at(std::size_t row, std::size_t column) const {
  if (column >= columns_.size()) throw std::out_of_range("the table has no such column");
  return std::visit(
      Overloaded{[&](TextIndex index) { return Cell(texts_[static_cast<std::size_t>(index)]); },
                 [&](FigureIndex index) { return Cell(figures_[static_cast<std::size_t>(index)]); },
                 [](std::monostate) { return Cell(); }, [](auto plain) { return Cell(plain); }},
      cells_.at(row * columns_.size() + column));
}

Cell Table::at(std::size_t row, std::string_view column) const {
  return at(row, static_cast<std::size_t>(std::ranges::find(columns_, column) - columns_.begin()));
}

}  // namespace sandtable

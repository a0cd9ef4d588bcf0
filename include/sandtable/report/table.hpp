#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace sandtable {

/// A number with a spelling of its own, such as "27.7%" in a summary.
struct Figure {
  std::string text;
  std::optional<double> value;  ///< Where the text is a plain number, such as a swept "0.0001".
};

/// One value of a Table. It only views its text, so it must not outlive what it was made from.
class Cell {
 public:
  /// The first is for a cell that does not apply.
  using Value =
      std::variant<std::monostate, std::string_view, bool, std::int64_t, double, const Figure*>;

  // NOLINTBEGIN(google-explicit-constructor): a row reads best as a plain list of values.
  Cell() = default;
  Cell(std::string_view text) : value_(text.empty() ? Value() : Value(text)) {}
  Cell(const std::string& text) : Cell(std::string_view(text)) {}
  Cell(const char* text) : Cell(std::string_view(text)) {}
  Cell(const Figure& figure) : value_(&figure) {}
  Cell(double number) : value_(number) {}
  Cell(bool flag) : value_(flag) {}
  template <std::integral Whole>
  Cell(Whole number) : value_(static_cast<std::int64_t>(number)) {}
  template <class T>
  Cell(const std::optional<T>& value) : Cell(value ? Cell(*value) : Cell()) {}
  // NOLINTEND(google-explicit-constructor)

  [[nodiscard]] const Value& value() const { return value_; }
  /// Empty unless the cell holds a number.
  [[nodiscard]] std::optional<double> number() const;
  /// The cell as a CSV report spells it, without quotes.
  [[nodiscard]] std::string text() const;

 private:
  Value value_;
};

/// Rows of typed cells under named columns: what every report is before it is written.
class Table {
 public:
  explicit Table(std::vector<std::string> columns) : columns_(std::move(columns)) {}

  /// Adds cells from left to right. A row may take several calls.
  void add(std::initializer_list<Cell> cells);
  /// Adds the rows of another table, which has the same columns.
  void add_rows(const Table& other);

  [[nodiscard]] const std::vector<std::string>& columns() const { return columns_; }
  [[nodiscard]] std::size_t rows() const { return cells_.size() / columns_.size(); }
  [[nodiscard]] bool has_whole_rows() const { return cells_.size() % columns_.size() == 0; }
  // Both throw std::out_of_range. The cell is good until the table changes.
  [[nodiscard]] Cell at(std::size_t row, std::size_t column) const;
  [[nodiscard]] Cell at(std::size_t row, std::string_view column) const;

 private:
  // Texts and figures stand apart, which keeps a cell to 16 bytes: a report may have millions.
  enum class TextIndex : std::size_t {};
  enum class FigureIndex : std::size_t {};
  using Stored = std::variant<std::monostate, TextIndex, bool, std::int64_t, double, FigureIndex>;

  TextIndex store(std::string_view text);

  std::vector<std::string> columns_;
  std::vector<Stored> cells_;
  std::vector<std::string> texts_;
  std::vector<Figure> figures_;
};

/// By name, which for a report is that of its CSV file without the ".csv".
using Tables = std::map<std::string, Table, std::less<>>;

}  // namespace sandtable

#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace sandtable::detail {

/// A number that has been formatted for a person, such as "27.7%".
struct Figure {
  std::string text;
};

/// A value on its way into a Table. It only views its text, so it must not outlive the call.
class Cell {
 public:
  // NOLINTBEGIN(google-explicit-constructor): a row reads best as a plain list of values.
  Cell() = default;
  Cell(std::string_view text) : value_(text) {}
  Cell(const std::string& text) : value_(std::string_view(text)) {}
  Cell(const char* text) : value_(std::string_view(text)) {}
  Cell(const Figure& figure) : value_(&figure) {}
  Cell(double number) : value_(number) {}
  Cell(bool flag) : Cell(flag ? "true" : "false") {}
  template <std::integral Whole>
  Cell(Whole number) : value_(static_cast<std::int64_t>(number)) {}
  template <class T>
  Cell(const std::optional<T>& value) : Cell(value ? Cell(*value) : Cell()) {}
  // NOLINTEND(google-explicit-constructor)

 private:
  friend class Table;
  std::variant<std::monostate, std::string_view, const Figure*, double, std::int64_t> value_;
};

/// Rows under named columns: what every report is before it is written. Its cells are text already,
/// in one buffer, since the reports of a large study run to millions of rows.
class Table {
 public:
  enum class Kind : std::uint8_t { empty, text, number };
  struct Entry {
    Kind kind;
    std::string_view text;
  };

  explicit Table(std::vector<std::string> columns) : columns_(std::move(columns)) {}

  /// Adds cells from left to right. A row may take several calls.
  void add(std::initializer_list<Cell> cells);

  [[nodiscard]] const std::vector<std::string>& columns() const { return columns_; }
  [[nodiscard]] std::size_t rows() const { return cells_.size() / columns_.size(); }
  [[nodiscard]] Entry at(std::size_t row, std::size_t column) const {
    const std::size_t index = row * columns_.size() + column;
    const std::size_t begin = index == 0 ? 0 : cells_[index - 1].end;
    return {cells_[index].kind, {text_.data() + begin, cells_[index].end - begin}};
  }

 private:
  struct Stored {
    std::size_t end;
    Kind kind;
  };

  std::vector<std::string> columns_;
  std::vector<Stored> cells_;
  std::string text_;
};

}  // namespace sandtable::detail

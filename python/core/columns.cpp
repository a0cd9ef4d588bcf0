#include "columns.hpp"

#include <cmath>
#include <vector>

#include "base/overloaded.hpp"

namespace sandtable::detail::python {

namespace py = pybind11;

namespace {

template <class Test>
bool all_cells(const Table& table, std::size_t column, Test test) {
  for (std::size_t row = 0; row < table.rows(); ++row) {
    if (!test(table.at(row, column))) return false;
  }
  return true;
}

// Through NumPy's Python side, so that one build serves every version of it.
template <class Read>
py::object array_of(const Table& table, std::size_t column, const char* type, Read read) {
  std::vector<decltype(read(Cell()))> numbers(table.rows());
  for (std::size_t row = 0; row < table.rows(); ++row) numbers[row] = read(table.at(row, column));
  const py::bytearray bytes(reinterpret_cast<const char*>(numbers.data()),
                            numbers.size() * sizeof numbers.front());
  return py::module_::import("numpy").attr("frombuffer")(bytes, type);
}

py::object object_of(const Cell& cell) {
  return std::visit(Overloaded{[](std::monostate) -> py::object { return py::none(); },
                               [](std::string_view text) -> py::object { return text_of(text); },
                               [](const Figure* figure) -> py::object {
                                 if (figure->value) return py::float_(*figure->value);
                                 return text_of(figure->text);
                               },
                               [](auto plain) { return py::cast(plain); }},
                    cell.value());
}

py::object column_of(const Table& table, std::size_t column) {
  const auto is_whole = [](const Cell& cell) {
    return std::holds_alternative<std::int64_t>(cell.value());
  };
  const auto is_number_or_empty = [](const Cell& cell) {
    return cell.number() || std::holds_alternative<std::monostate>(cell.value());
  };
  if (table.rows() > 0 && all_cells(table, column, is_whole)) {
    return array_of(table, column, "int64",
                    [](const Cell& cell) { return std::get<std::int64_t>(cell.value()); });
  }
  if (all_cells(table, column, is_number_or_empty)) {
    return array_of(table, column, "float64",
                    [](const Cell& cell) { return cell.number().value_or(std::nan("")); });
  }
  py::list objects;
  py::object last;
  for (std::size_t row = 0; row < table.rows(); ++row) {
    // A name that repeats down the column is one object.
    const Cell cell = table.at(row, column);
    if (row == 0 || cell.value() != table.at(row - 1, column).value()) last = object_of(cell);
    objects.append(last);
  }
  return objects;
}

}  // namespace

py::str text_of(std::string_view bytes) {
  PyObject* const text = PyUnicode_DecodeUTF8(bytes.data(), std::ssize(bytes), "backslashreplace");
  if (text == nullptr) throw py::error_already_set();
  return py::reinterpret_steal<py::str>(text);
}

py::dict columns_of(const Table& table) {
  py::dict columns;
  for (std::size_t column = 0; column < table.columns().size(); ++column)
    columns[text_of(table.columns()[column])] = column_of(table, column);
  return columns;
}

}  // namespace sandtable::detail::python

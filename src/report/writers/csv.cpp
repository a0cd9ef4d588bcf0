#include "report/writers/csv.hpp"

#include <algorithm>

#include "report/model/cell_text.hpp"
#include "sandtable/report/answer.hpp"

namespace sandtable::detail {
namespace {

// Spreadsheets skip leading blanks before they look for a formula.
bool looks_like_formula(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \n");
  return first != std::string_view::npos &&
         std::string_view("=+-@\t\r").find(text[first]) != std::string_view::npos;
}

// Semicolons and tabs are quoted too, since a spreadsheet may be set to split on them.
bool needs_quotes(char c) {
  return c == ',' || c == '"' || c == '\n' || c == '\r' || c == ';' || c == '\t';
}

void append_text(std::string& out, std::string_view text) {
  const bool quoted = std::ranges::any_of(text, needs_quotes);
  if (quoted) out += '"';
  if (looks_like_formula(text)) out += '\'';
  if (!quoted) {
    out += text;
    return;
  }
  for (const char c : text) out.append(c == '"' ? 2 : 1, c);
  out += '"';
}

}  // namespace

std::string csv_header(const Table& table) {
  std::string out;
  for (const std::string& column : table.columns()) {
    if (!out.empty()) out += ',';
    append_text(out, column);
  }
  return out + "\r\n";
}

std::string csv_rows(const Table& table) {
  std::string out;
  for (std::size_t row = 0, rows = table.rows(); row < rows; ++row) {
    for (std::size_t column = 0; column < table.columns().size(); ++column) {
      if (column > 0) out += ',';
      const Cell cell = table.at(row, column);
      if (const auto* text = std::get_if<std::string_view>(&cell.value())) {
        append_text(out, *text);
      } else {
        append_cell(out, cell);
      }
    }
    out += "\r\n";
  }
  return out;
}

}  // namespace sandtable::detail

std::string sandtable::to_csv(const Table& table) {
  return detail::csv_header(table) + detail::csv_rows(table);
}

// An answer's page is the bundle of web/src/page, with the answer in it as JSON.
#include "report/writers/page.hpp"

#include <nlohmann/json.hpp>

#include "base/embedded.hpp"
#include "base/overloaded.hpp"
#include "base/text.hpp"
#include "report/model/cell_text.hpp"
#include "report/model/long_table.hpp"
#include "sandtable/base/version.hpp"
#include "sandtable/rules/vocabulary.hpp"

namespace sandtable::detail {
namespace {

using nlohmann::json;

json page_texts(const std::vector<std::string>& texts) {
  json list = json::array();
  for (const std::string& text : texts) list.push_back(printable(text));
  return list;
}

json shown_cell(const Cell& cell) {
  const std::string text = cell.text();
  return text.empty() ? json() : json(printable(text));
}

json typed_cell(const Cell& cell) {
  return std::visit(Overloaded{[](std::monostate) { return json(); },
                               [](std::string_view text) { return json(printable(text)); },
                               [&](const Figure* figure) {
                                 return figure->value ? json(*figure->value) : shown_cell(cell);
                               },
                               [](auto plain) { return json(plain); }},
                    cell.value());
}

json page_table(const Table& table, std::size_t most_cells, json (*json_of_cell)(const Cell&)) {
  const std::size_t columns = table.columns().size();
  json numeric = json::array();
  for (std::size_t column = 0; column < columns; ++column)
    numeric.push_back(!holds_wording(table, column));
  json rows = json::array();
  for (std::size_t row = 0; row < table.rows() && (row + 1) * columns <= most_cells; ++row) {
    json& cells = rows.emplace_back();
    for (std::size_t column = 0; column < columns; ++column)
      cells.push_back(json_of_cell(table.at(row, column)));
  }
  return {{"columns", page_texts(table.columns())},
          {"total", table.rows()},
          {"numeric", std::move(numeric)},
          {"rows", std::move(rows)}};
}

json page_summary(const Summary& summary) {
  constexpr auto tones = words("heading", "plain", "warning", "aside");
  json blocks = json::array();
  for (const auto& [content, use, excerpt] : summary.blocks) {
    if (use != Summary::Use::everywhere) continue;
    if (const auto* line = std::get_if<Summary::Line>(&content)) {
      blocks.push_back(
          {{"tone", tones[static_cast<std::size_t>(line->tone)]}, {"text", printable(line->text)}});
    } else {
      blocks.push_back(page_table(std::get<Table>(content), most_page_cells, shown_cell));
    }
  }
  return blocks;
}

}  // namespace

bool has_pages() { return !embedded_file("page.html").empty(); }

json page_json(const Answer& answer) {
  json tables = json::object();
  for (const auto& [name, table] : answer.tables)
    tables[name + ".csv"] = page_table(table, most_page_cells, typed_cell);
  // A table that a chart is drawn from is never cut.
  for (const auto& [name, table] : answer.page.tables)
    tables[name] =
        page_table(table, name.ends_with(".csv") ? most_page_cells : SIZE_MAX, typed_cell);
  for (const auto& [name, rows] : answer.page.rows_in_whole) tables[name]["total"] = rows;
  return {{"version", version()},
          {"command", answer.command},
          {"subject", printable(answer.page.subject)},
          {"notes", page_texts(answer.notes)},
          {"summary", page_summary(answer.summary)},
          {"tables", std::move(tables)}};
}

}  // namespace sandtable::detail

std::optional<std::string> sandtable::to_html(const Answer& answer) {
  if (answer.page.file.empty()) return std::nullopt;
  constexpr std::string_view slot = "{{answer}}";
  std::string page(detail::embedded_file("page.html"));
  // With no "<", nothing in it can end its <script> element.
  return page.replace(page.find(slot), slot.size(),
                      detail::replace_all(detail::page_json(answer).dump(), "<", "\\u003c"));
}
